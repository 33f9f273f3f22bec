package org.sqlib.bundle;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.Description;

/** Makes the library with the bundle's slug match the bundle. */
public record PushRequest(
    Bundle bundle,
    @Description("The fingerprints that the last pull or push gave; by default, the last push's")
        @Nullable Map<String, String> base,
    @Description("Report the difference and change nothing") @Nullable Boolean dryRun,
    @Description("Delete what the bundle lacks") @Nullable Boolean prune,
    @Description("Overwrite changes made on the server") @Nullable Boolean force,
    @Description("Report entities that are refused, and save the rest")
        @Nullable Boolean skipInvalid) {

  public static PushRequest of(Bundle bundle) {
    return new PushRequest(bundle, null, null, null, null, null);
  }

  PushRequest withoutBase() {
    return new PushRequest(bundle, null, dryRun, prune, force, skipInvalid);
  }

  boolean isDryRun() {
    return Boolean.TRUE.equals(dryRun);
  }

  boolean prunes() {
    return Boolean.TRUE.equals(prune);
  }

  boolean forces() {
    return Boolean.TRUE.equals(force);
  }

  boolean skipsInvalid() {
    return Boolean.TRUE.equals(skipInvalid);
  }
}
