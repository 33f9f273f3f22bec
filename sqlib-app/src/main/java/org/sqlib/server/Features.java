package org.sqlib.server;

import java.util.ArrayList;
import java.util.List;

/** The parts of the product, in the order that they are wired. */
final class Features {
  private Features() {}

  static List<Feature> of(Switches on) {
    List<Feature> features = new ArrayList<>();
    features.add(new AccessFeature());
    features.add(new LibraryFeature());
    features.add(new ConfiguredBackendsFeature());
    features.add(door(on.rest, new ProtocolFeature()));
    if (on.rules) {
      features.add(new RulesFeature());
    }
    features.add(door(on.rest, new PublishingFeature()));
    if (on.groups) {
      features.add(new GroupsFeature());
    }
    features.add(new TestingFeature());
    features.add(new PatchFeature());
    features.add(new BundleFeature());
    if (on.discovery) {
      features.add(new DiscoveryFeature());
    }
    features.add(new MonitoringFeature());
    features.add(door(on.console && on.rest, new ConsoleFeature()));
    features.add(door(on.mcp, new McpFeature()));
    return features;
  }

  /** Those that keep nothing but entities and versions. They are installed, and never started. */
  static List<Feature> inMemory() {
    return List.of(
        new LibraryFeature(),
        new RulesFeature(),
        new PublishingFeature(),
        new GroupsFeature(),
        new TestingFeature(),
        new BundleFeature());
  }

  /** A closed door serves nothing over HTTP, but still offers its parts to the other features. */
  private static Feature door(boolean open, Feature feature) {
    if (open) {
      return feature;
    }
    return new Feature() {
      @Override
      public void install(Services services) {
        feature.install(services);
      }

      @Override
      public void start(Services services) {
        feature.start(services);
      }
    };
  }
}
