package org.sqlib.limits;

/** How deep each language may nest. System properties, so that every command reads them. */
public final class Depths {
  public static final int JSON = Integer.getInteger("sqlib.nesting.json", 200);
  public static final int SPARQL = Integer.getInteger("sqlib.nesting.sparql", 100);
  public static final int SRL = Integer.getInteger("sqlib.nesting.srl", 100);
  public static final int RDF = Integer.getInteger("sqlib.nesting.rdf", 128);

  private Depths() {}
}
