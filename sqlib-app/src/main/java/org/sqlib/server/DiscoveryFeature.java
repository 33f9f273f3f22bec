package org.sqlib.server;

import org.sqlib.discovery.Catalog;
import org.sqlib.discovery.CurationOperations;
import org.sqlib.discovery.DataOperations;
import org.sqlib.discovery.Describer;
import org.sqlib.discovery.DiscoverySettings;
import org.sqlib.discovery.Entries;
import org.sqlib.discovery.SchemaOperations;
import org.sqlib.discovery.Schemas;
import org.sqlib.discovery.SearchOperations;
import org.sqlib.discovery.Summaries;
import org.sqlib.discovery.schema.Jobs;
import org.sqlib.discovery.schema.Notes;
import org.sqlib.discovery.schema.Profiles;
import org.sqlib.discovery.search.Embeddings;
import org.sqlib.discovery.search.SearchIndex;
import org.sqlib.mcp.McpAdditions;
import org.sqlib.publishing.PublishedTools;

/** Search, and the schema of a backend. */
final class DiscoveryFeature implements Feature {
  @Override
  public void install(Services services) {
    DiscoverySettings settings = services.configuration.discovery();
    var tools = services.shared(PublishedTools.class);
    var jobs = services.manage(new Jobs(services.store));
    var notes = new Notes(services.store);
    var profiles =
        new Profiles(
            services.store,
            services.changes,
            services.gate,
            services.backends,
            services.backendTypes,
            jobs,
            settings.sample);
    var schemas =
        new Schemas(
            services.store, services.lookup, services.gate, profiles, notes, settings.hidden);
    var entries =
        new Entries(services.store, services.kinds(), services.executables, tools, schemas, notes);
    var index =
        new SearchIndex(
            settings
                .embedder
                .endpoint()
                .map(model -> new Embeddings(services.store, model))
                .orElse(null));
    var catalog =
        services.manage(new Catalog(services.store, services.changes, entries, profiles, index));
    var describer =
        new Describer(
            catalog, services.lookup, services.executables, services.savedQueries, tools, notes);
    var schemaOperations = new SchemaOperations(schemas, describer, catalog);
    var summaries = new Summaries(settings.summarizer.endpoint(), jobs, notes);
    services.add(new SearchOperations(catalog, entries, services.lookup).operations());
    services.add(schemaOperations.operations());
    services.add(new DataOperations(schemas).operations());
    services.add(
        new CurationOperations(services.lookup, schemas, profiles, notes, jobs, summaries, catalog)
            .operations());
    services.detection.checkWith(schemaOperations);
    services.backends.afterOpening(catalog::loaded);
    services.share(Catalog.class, catalog);
  }

  @Override
  public void start(Services services) {
    DiscoverySettings settings = services.configuration.discovery();
    Catalog catalog = services.shared(Catalog.class);
    if (!settings.embedder.url.isBlank()) {
      catalog.keepEmbedded();
    }
    if (settings.profileEvery != null) {
      catalog.profileRemoteBackendsEvery(settings.profileEvery.toJavaDuration());
    }
    AgentGuidance.addTo(services.shared(McpAdditions.class));
  }
}
