package org.sqlib.server;

/** The {@code features} section of the configuration: whole parts that can be switched off. */
public final class Switches {
  public boolean rules = true;
  public boolean groups = true;
  public boolean discovery = true;
  public boolean console = true;
  public boolean rest = true;
  public boolean mcp = true;
}
