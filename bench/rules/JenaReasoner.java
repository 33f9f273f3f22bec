import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.jena.graph.Graph;
import org.apache.jena.reasoner.rulesys.GenericRuleReasoner;
import org.apache.jena.reasoner.rulesys.Rule;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFDataMgr;

/** {@code JenaReasoner RULES DATA} writes what Jena's forward engine infers, as N-Triples. */
final class JenaReasoner {
  private JenaReasoner() {}

  public static void main(String[] arguments) throws IOException {
    Graph data = RDFDataMgr.loadGraph(arguments[1]);
    GenericRuleReasoner reasoner =
        new GenericRuleReasoner(Rule.parseRules(Files.readString(Path.of(arguments[0]))));
    reasoner.setMode(GenericRuleReasoner.FORWARD_RETE);
    try (OutputStream out = new BufferedOutputStream(System.out, 1 << 16)) {
      RDFDataMgr.write(out, reasoner.bind(data).getDeductionsGraph(), Lang.NTRIPLES);
    }
  }
}
