package org.sqlib.patch;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.jena.irix.IRIxResolver;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.lang.LabelToNode;
import org.apache.jena.riot.out.NodeFmtLib;
import org.apache.jena.riot.system.ErrorHandlerFactory;
import org.apache.jena.riot.system.StreamRDFBase;
import org.apache.jena.sparql.core.Quad;
import org.sqlib.spi.Patch;

/** Quads as lines of N-Quads, whose blank node labels lead back to the same nodes. */
final class QuadText {
  private QuadText() {}

  static List<String> lines(Collection<Quad> quads) {
    return quads.stream().map(QuadText::line).sorted().toList();
  }

  static Set<Quad> parse(List<String> lines) {
    Set<Quad> quads = new LinkedHashSet<>();
    RDFParser.fromString(String.join("\n", lines), Lang.NQUADS)
        .labelToNode(LabelToNode.createUseLabelEncoded())
        .resolver(IRIxResolver.create().noBase().resolve(false).allowRelative(true).build())
        .checking(false)
        .errorHandler(ErrorHandlerFactory.errorHandlerExceptionOnError())
        .parse(
            new StreamRDFBase() {
              @Override
              public void quad(Quad quad) {
                quads.add(Patch.normalised(quad));
              }
            });
    return quads;
  }

  /** In the RDF Patch format: one transaction, with the deletions first. */
  static String rdfPatch(String id, List<String> deletions, List<String> additions) {
    return "H id <"
        + id
        + "> .\nTX .\n"
        + marked("D", deletions)
        + marked("A", additions)
        + "TC .\n";
  }

  private static String marked(String mark, List<String> lines) {
    return lines.stream().map(line -> mark + " " + line + "\n").collect(Collectors.joining());
  }

  private static String line(Quad quad) {
    String triple = NodeFmtLib.strNodesNT(quad.getSubject(), quad.getPredicate(), quad.getObject());
    return triple + (quad.isDefaultGraph() ? "" : " " + NodeFmtLib.strNT(quad.getGraph())) + " .";
  }
}
