package org.sqlib.plugin.remote;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.jena.datatypes.BaseDatatype;
import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.datatypes.TypeMapper;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.riot.lang.LabelToNode;
import org.apache.jena.sparql.core.Var;
import org.jspecify.annotations.Nullable;

/** The variables and terms of one results document, whatever its syntax. */
final class Terms {
  static final int MAX_TRIPLE_DEPTH = 100;

  private final List<Var> variables = new ArrayList<>();
  private final Map<String, Var> byName = new HashMap<>();
  private @Nullable LabelToNode blankNodes;

  void declare(String name) {
    if (!byName.containsKey(name)) {
      Var variable = Var.alloc(name);
      byName.put(name, variable);
      variables.add(variable);
    }
  }

  List<Var> variables() {
    return List.copyOf(variables);
  }

  Var variable(String name) throws IOException {
    Var variable = byName.get(name);
    if (variable == null) {
      throw new IOException("a row binds ?" + name + ", which the head does not list");
    }
    return variable;
  }

  /** A label means one node in this document alone. It is hashed, so no table of labels grows. */
  Node blankNode(String label) {
    if (blankNodes == null) {
      blankNodes = LabelToNode.createScopeByDocumentHash();
    }
    return blankNodes.get(null, label);
  }

  static Node literal(
      String text,
      @Nullable String language,
      @Nullable String direction,
      @Nullable String datatype) {
    if (language != null && !language.isEmpty()) {
      return direction == null
          ? NodeFactory.createLiteralLang(text, language)
          : NodeFactory.createLiteralDirLang(text, language, direction);
    }
    return datatype == null
        ? NodeFactory.createLiteralString(text)
        : NodeFactory.createLiteralDT(text, datatypeOf(datatype));
  }

  /** Jena's usual look-up would keep each unknown datatype for ever. */
  private static RDFDatatype datatypeOf(String iri) {
    RDFDatatype known = TypeMapper.getInstance().getTypeByName(iri);
    return known == null ? new BaseDatatype(iri) : known;
  }

  static Node triple(Map<String, Node> parts) throws IOException {
    Node subject = parts.get("subject");
    Node predicate = parts.get("predicate");
    Node object = parts.get("object");
    if (subject == null || predicate == null || object == null) {
      throw new IOException("a triple term lacks one of its three parts");
    }
    return NodeFactory.createTripleTerm(subject, predicate, object);
  }
}
