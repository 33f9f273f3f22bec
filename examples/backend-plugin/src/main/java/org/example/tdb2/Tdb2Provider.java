package org.example.tdb2;

import java.nio.file.Path;
import org.apache.jena.dboe.DBOpEnvException;
import org.apache.jena.dboe.base.file.Location;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphWrapper;
import org.apache.jena.tdb2.DatabaseMgr;
import org.apache.jena.tdb2.TDB2;
import org.apache.jena.tdb2.TDBException;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.Backend;
import org.sqlib.spi.BackendContext;
import org.sqlib.spi.BackendProvider;
import org.sqlib.spi.Description;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.OperatorConfigured;
import org.sqlib.spi.SqlibException;
import org.sqlib.spi.jena.DatasetBackend;

/** Provides {@code tdb2}: a Jena TDB2 database on the server's own disk. */
public final class Tdb2Provider
    implements BackendProvider<Tdb2Provider.Settings>, OperatorConfigured {
  /** A backend's {@code config}. */
  public record Settings(
      @Description("The database's folder under the operator's root; made if missing")
          String database,
      @Description("Whether to refuse updates") @Nullable Boolean readOnly) {}

  /** {@code plugins.settings.tdb2} in {@code config.yml}. */
  public record OperatorSettings(String root) {}

  static {
    // Jena starts only the modules that the application itself has.
    TDB2.init();
  }

  @Override
  public String type() {
    return "tdb2";
  }

  @Override
  public Class<Settings> settingsType() {
    return Settings.class;
  }

  @Override
  public String section() {
    return "tdb2";
  }

  @Override
  public Class<?> sectionType() {
    return OperatorSettings.class;
  }

  @Override
  public void check(Settings settings, BackendContext context) {
    folderOf(settings, context);
  }

  @Override
  public Backend open(Settings settings, BackendContext context) {
    DatasetGraph dataset = connect(folderOf(settings, context), context);
    return Boolean.TRUE.equals(settings.readOnly())
        ? DatasetBackend.readOnly(dataset)
        : DatasetBackend.writable(dataset);
  }

  private static Path folderOf(Settings settings, BackendContext context) {
    if (!settings.database().matches("[A-Za-z0-9_-]+")) {
      throw SqlibException.invalid("database must be made of letters, digits, '_' and '-'.");
    }
    if (context.isReplicated() && !Boolean.TRUE.equals(settings.readOnly())) {
      throw SqlibException.invalid("Set readOnly: each replica would update a copy of its own.");
    }
    OperatorSettings operator =
        context
            .operatorSettings("tdb2", OperatorSettings.class)
            .orElseThrow(
                () -> SqlibException.invalid("Set plugins.settings.tdb2.root in config.yml."));
    return Path.of(operator.root(), settings.database());
  }

  private static DatasetGraph connect(Path folder, BackendContext context) {
    try {
      return new DatasetGraphWrapper(DatabaseMgr.connectDatasetGraph(Location.create(folder))) {
        /**
         * TDB2 keeps one connection to a folder for the life of the process, which a backend with
         * new settings may already be using. Every commit is on disk.
         */
        @Override
        public void close() {}
      };
    } catch (TDBException | DBOpEnvException e) {
      throw new SqlibException(
          ErrorCode.BACKEND_FAILED,
          "The database of '" + context.name() + "' cannot be opened. Is it in use elsewhere?",
          e);
    }
  }
}
