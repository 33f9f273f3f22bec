package org.sqlib.spi.jena;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.NodeValue;
import org.apache.jena.sparql.expr.aggregate.Accumulator;
import org.apache.jena.sparql.expr.aggregate.AccumulatorExpr;
import org.apache.jena.sparql.expr.aggregate.AggGroupConcat;
import org.apache.jena.sparql.expr.aggregate.AggGroupConcatDistinct;
import org.apache.jena.sparql.expr.aggregate.Aggregator;
import org.apache.jena.sparql.function.FunctionEnv;
import org.jspecify.annotations.Nullable;

/** GROUP_CONCAT that stops at the size limit instead of filling the heap. */
final class BoundedGroupConcat extends AggGroupConcat {
  private final String separator;
  private final boolean distinct;

  private BoundedGroupConcat(Expr value, @Nullable String separator, boolean distinct) {
    super(value, separator);
    this.separator = Objects.requireNonNullElse(separator, " ");
    this.distinct = distinct;
  }

  /** Any other aggregate comes back as it is. */
  static Aggregator inPlaceOf(Aggregator written) {
    if (written instanceof AggGroupConcat all) {
      return new BoundedGroupConcat(all.getExprList().get(0), all.getSeparator(), false);
    }
    if (written instanceof AggGroupConcatDistinct once) {
      return new BoundedGroupConcat(once.getExprList().get(0), once.getSeparator(), true);
    }
    return written;
  }

  @Override
  public Accumulator createAccumulator() {
    return new AccumulatorExpr(getExpr(), distinct) {
      private final List<String> parts = new ArrayList<>();
      private long length = -separator.length();

      @Override
      protected void accumulate(NodeValue value, Binding row, FunctionEnv environment) {
        String part = value.asString();
        length += separator.length() + part.length();
        SizeLimit.checkLength(length);
        parts.add(part);
      }

      @Override
      protected void accumulateError(Binding row, FunctionEnv environment) {}

      @Override
      protected NodeValue getAccValue() {
        return SizeLimit.checked(NodeValue.makeString(String.join(separator, parts)));
      }
    };
  }
}
