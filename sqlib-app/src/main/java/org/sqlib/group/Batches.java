package org.sqlib.group;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.algebra.Algebra;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.Table;
import org.apache.jena.sparql.algebra.op.Op1;
import org.apache.jena.sparql.algebra.op.Op2;
import org.apache.jena.sparql.algebra.op.OpExtend;
import org.apache.jena.sparql.algebra.op.OpFilter;
import org.apache.jena.sparql.algebra.op.OpGraph;
import org.apache.jena.sparql.algebra.op.OpJoin;
import org.apache.jena.sparql.algebra.op.OpLeftJoin;
import org.apache.jena.sparql.algebra.op.OpMinus;
import org.apache.jena.sparql.algebra.op.OpProject;
import org.apache.jena.sparql.algebra.op.OpTable;
import org.apache.jena.sparql.algebra.table.TableData;
import org.sqlib.sparql.Arguments;
import org.sqlib.sparql.SparqlTemplate;
import org.sqlib.spi.PlannableQuery;

/** Splits the largest argument of a SELECT into parts whose answers add up to the whole answer. */
final class Batches {
  static final int ROWS = 1000;

  private Batches() {}

  /** Just the arguments themselves, if they are small or splitting could change the answer. */
  static List<Arguments> of(SparqlTemplate template, Arguments arguments) {
    Table largest =
        arguments.tables().stream().max(Comparator.comparingInt(Table::size)).orElse(null);
    if (largest == null || largest.size() <= ROWS || !canSplit(template, arguments, largest)) {
      return List.of(arguments);
    }
    List<Table> others = new ArrayList<>(arguments.tables());
    others.removeIf(table -> table.getVars().equals(largest.getVars()));
    return Lists.partition(Lists.newArrayList(largest.rows()), ROWS).stream()
        .map(
            rows -> {
              List<Table> tables = new ArrayList<>(others);
              tables.add(new TableData(largest.getVars(), rows));
              return new Arguments(tables, arguments.limits(), arguments.offsets());
            })
        .toList();
  }

  private static boolean canSplit(SparqlTemplate template, Arguments arguments, Table argument) {
    if (template.isUpdate()
        || template.isVendorSyntax()
        || template.usesService()
        || !(template.bindQuery(arguments) instanceof PlannableQuery query)
        || !query.template().isSelectType()) {
      return false;
    }
    Set<String> variables = Set.copyOf(argument.getVarNames());
    int[] uses =
        IntStream.range(0, query.slotRows().size())
            .filter(slot -> Set.copyOf(query.slotRows().get(slot).getVarNames()).equals(variables))
            .toArray();
    if (uses.length != 1) {
      return false;
    }
    Node marker = PlannableQuery.slotMarker(uses[0]);
    Op algebra = Algebra.compile(query.template());
    // Clauses with the same variables are one slot; two of them would pair rows across batches.
    int clauses =
        StringUtils.countMatches(algebra.toString(), "<" + marker.getURI() + ">")
            / variables.size();
    return clauses == 1 && distributes(algebra, marker);
  }

  /**
   * Whether only row-by-row operators lie between the slot and the answer. That rules out
   * aggregates, DISTINCT, ORDER BY and LIMIT, and a slot inside OPTIONAL, UNION, MINUS or EXISTS.
   */
  private static boolean distributes(Op op, Node marker) {
    if (op instanceof OpTable values) {
      Table table = values.getTable();
      return table.size() == 1
          && !table.getVars().isEmpty()
          && marker.equals(table.rows().next().get(table.getVars().get(0)));
    }
    if (op instanceof OpJoin join) {
      return distributes(join.getLeft(), marker) || distributes(join.getRight(), marker);
    }
    if (op instanceof OpLeftJoin || op instanceof OpMinus) {
      return distributes(((Op2) op).getLeft(), marker);
    }
    boolean rowByRow =
        op instanceof OpProject
            || op instanceof OpFilter
            || op instanceof OpExtend
            || op instanceof OpGraph;
    return rowByRow && distributes(((Op1) op).getSubOp(), marker);
  }
}
