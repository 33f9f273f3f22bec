package org.sqlib.server;

import java.util.List;
import org.sqlib.execution.BackendOperations;
import org.sqlib.execution.ExecutableQuery;
import org.sqlib.execution.RunOperations;
import org.sqlib.library.TagKind;
import org.sqlib.query.QueryKind;

/** Libraries, backends, tags, queries and data graphs, and running queries. */
final class LibraryFeature implements Feature {
  @Override
  public void install(Services services) {
    services.add(services.libraryKind);
    services.add(services.backendKind);
    services.add(new TagKind(services.lookup));
    services.add(services.queryKind);
    services.executables.register(
        QueryKind.NAMING,
        target ->
            new ExecutableQuery(
                services.savedQueries.of(target.entity(), target.version()),
                services.runner,
                services.places));
    services.add(services.argumentSetKind);
    services.add(services.dataGraphKind);
    services.add(List.of(services.dataGraphKind.download(services.versions)));
    services.add(services.detection.operations());
    services.add(
        new RunOperations(
                services.executables,
                services.texts,
                services.places,
                services.runner,
                services.argumentSetKind)
            .operations());
    services.add(
        new BackendOperations(
                services.lookup, services.entities, services.backendTypes, services.gate)
            .operations());
  }
}
