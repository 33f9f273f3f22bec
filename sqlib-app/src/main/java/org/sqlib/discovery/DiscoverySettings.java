package org.sqlib.discovery;

import io.dropwizard.util.Duration;
import io.dropwizard.validation.MinDuration;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.sqlib.discovery.search.ModelEndpoint;

/** The {@code discovery} section of the configuration. */
public final class DiscoverySettings {
  /** An OpenAI-compatible endpoint; without a URL there is none. */
  public static final class Model {
    @NotNull public String url = "";
    @NotNull public String model = "";
    @NotNull public String apiKey = "";

    public Optional<ModelEndpoint> endpoint() {
      return url.isBlank() ? Optional.empty() : Optional.of(new ModelEndpoint(url, model, apiKey));
    }
  }

  @NotNull @Valid public Model embedder = new Model();
  @NotNull @Valid public Model summarizer = new Model();

  /** The IRIs of classes and properties that no backend shows. */
  @NotNull public List<String> hidden = List.of();

  /** How many instances of each class a remote store is asked about. */
  @Min(1)
  public int sample = 1000;

  @MinDuration(value = 1, unit = TimeUnit.SECONDS)
  public @Nullable Duration profileEvery;
}
