package org.sqlib.spi.jena;

import java.util.Arrays;
import java.util.Iterator;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingBase;
import org.jspecify.annotations.Nullable;

/** A solution as an array of terms, null where unbound. Many rows share one array of variables. */
final class Row extends BindingBase {
  private final Var[] variables;
  private final @Nullable Node[] terms;

  Row(@Nullable Binding parent, Var[] variables, @Nullable Node[] terms) {
    super(parent);
    this.variables = variables;
    this.terms = terms;
  }

  /** Cuts rows down to some variables, looking for each only once among rows that are alike. */
  static final class Projection implements UnaryOperator<Binding> {
    private final Var[] kept;
    private final int[] positions;
    private Var @Nullable [] positionsAmong;

    Projection(Var[] kept) {
      this.kept = kept;
      this.positions = new int[kept.length];
    }

    @Override
    public Binding apply(Binding whole) {
      @Nullable Node[] terms = new Node[kept.length];
      Row row = whole instanceof Row alike ? alike : null;
      if (row != null && row.variables != positionsAmong) {
        Arrays.setAll(positions, i -> row.position(kept[i]));
        positionsAmong = row.variables;
      }
      for (int i = 0; i < kept.length; i++) {
        Node own = row == null || positions[i] < 0 ? null : row.terms[positions[i]];
        terms[i] = own == null ? whole.get(kept[i]) : own;
      }
      return new Row(null, kept, terms);
    }
  }

  private int position(Var variable) {
    return position(variable, variables, variables.length);
  }

  /** Among the first {@code count} variables, or else -1. */
  static int position(Var variable, Var[] variables, int count) {
    for (int position = 0; position < count; position++) {
      if (variables[position].getName().equals(variable.getName())) {
        return position;
      }
    }
    return -1;
  }

  @Override
  protected @Nullable Node get1(Var variable) {
    int position = position(variable);
    return position < 0 ? null : terms[position];
  }

  @Override
  protected boolean contains1(Var variable) {
    return get1(variable) != null;
  }

  @Override
  protected Iterator<Var> vars1() {
    return Iter.filter(Arrays.asList(variables).iterator(), this::contains1);
  }

  @Override
  protected void forEach1(BiConsumer<Var, Node> action) {
    for (int position = 0; position < variables.length; position++) {
      Node term = terms[position];
      if (term != null) {
        action.accept(variables[position], term);
      }
    }
  }

  @Override
  protected int size1() {
    int size = 0;
    for (Node term : terms) {
      size += term == null ? 0 : 1;
    }
    return size;
  }

  @Override
  protected boolean isEmpty1() {
    return size1() == 0;
  }

  @Override
  protected Binding detachWithNewParent(Binding parent) {
    return new Row(parent, variables, terms);
  }
}
