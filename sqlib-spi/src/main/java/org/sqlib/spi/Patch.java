package org.sqlib.spi;

import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Quad;

/**
 * A net change: quads that a store holds and loses, and quads that it lacks and gains. The default
 * graph is {@link Quad#defaultGraphIRI}.
 */
public record Patch(Set<Quad> deletions, Set<Quad> additions) {
  public static final int MAX_QUADS = 100_000;

  private static final Pattern VOLATILE_CALL =
      Pattern.compile("\\b(NOW|RAND|UUID|STRUUID)\\s*\\(", Pattern.CASE_INSENSITIVE);

  /** Refuses to let a patch that is being built grow past {@link #MAX_QUADS}. */
  public static void checkSize(long quads) {
    if (quads > MAX_QUADS) {
      throw new SqlibException(
          ErrorCode.TOO_LARGE,
          "A patch holds at most " + MAX_QUADS + " quads. Narrow the update, or run it directly.");
    }
  }

  /** The quad with the one name for the default graph that patches use. */
  public static Quad normalised(Quad quad) {
    return quad.isTriple() || quad.isDefaultGraph()
        ? Quad.create(Quad.defaultGraphIRI, quad.asTriple())
        : quad;
  }

  public static boolean hasBlankNode(Quad quad) {
    return !masked(quad).equals(quad);
  }

  public Patch inverse() {
    return new Patch(additions, deletions);
  }

  /**
   * Whether another preview of the same update shows that its effect has not changed. New blank
   * nodes differ each time, and so may any addition of an update that reads the clock or chance.
   */
  public boolean isRepeatedBy(Patch again, BoundUpdate source) {
    if (!deletions.equals(again.deletions) || additions.size() != again.additions.size()) {
      return false;
    }
    return VOLATILE_CALL.matcher(source.text()).find()
        || shapes(additions).equals(shapes(again.additions));
  }

  private static Map<Quad, Long> shapes(Set<Quad> quads) {
    return quads.stream()
        .map(Patch::masked)
        .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
  }

  private static Quad masked(Quad quad) {
    return Quad.create(masked(quad.getGraph()), masked(quad.asTriple()));
  }

  private static Triple masked(Triple triple) {
    return Triple.create(
        masked(triple.getSubject()), triple.getPredicate(), masked(triple.getObject()));
  }

  private static Node masked(Node term) {
    if (term.isTripleTerm()) {
      return NodeFactory.createTripleTerm(masked(term.getTriple()));
    }
    return term.isBlank() ? Node.ANY : term;
  }
}
