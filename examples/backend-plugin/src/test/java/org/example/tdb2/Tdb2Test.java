package org.example.tdb2;

import java.nio.file.Path;
import org.apache.jena.sparql.core.DatasetGraph;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.spi.Backend;
import org.sqlib.spi.kit.Kit;
import org.sqlib.spi.kit.KitContext;
import org.sqlib.spi.kit.QueryContract;
import org.sqlib.spi.kit.UpdateContract;

class Tdb2Test implements QueryContract, UpdateContract {
  @TempDir Path root;

  @Override
  public Backend open(DatasetGraph data) {
    var context =
        KitContext.withSettings("tdb2", new Tdb2Provider.OperatorSettings(root.toString()));
    Backend backend = new Tdb2Provider().open(new Tdb2Provider.Settings("test", null), context);
    Kit.update(backend, Kit.insertion(data));
    return backend;
  }
}
