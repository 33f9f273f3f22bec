package org.sqlib.server;

import java.util.List;

/** The parts of the product, in the order that they are wired. */
final class Features {
  private Features() {}

  static List<Feature> all() {
    return List.of(
        new AccessFeature(),
        new LibraryFeature(),
        new ConfiguredBackendsFeature(),
        new ProtocolFeature(),
        new RulesFeature(),
        new PublishingFeature(),
        new CompositionFeature(),
        new PatchFeature(),
        new BundleFeature(),
        new DiscoveryFeature(),
        new ConsoleFeature(),
        new McpFeature());
  }
}
