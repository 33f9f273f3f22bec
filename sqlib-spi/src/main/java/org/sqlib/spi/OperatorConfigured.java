package org.sqlib.spi;

/**
 * A {@link BackendProvider} that reads a section of {@code plugins.settings} in {@code config.yml}.
 * A mistake in that section stops start-up, and so does a section that no provider declares.
 */
public interface OperatorConfigured {
  String section();

  /** The record that the section is read into. */
  Class<?> sectionType();
}
