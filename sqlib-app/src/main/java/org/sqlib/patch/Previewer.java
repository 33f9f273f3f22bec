package org.sqlib.patch;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.modify.TemplateLib;
import org.apache.jena.sparql.modify.request.Target;
import org.apache.jena.sparql.modify.request.UpdateAdd;
import org.apache.jena.sparql.modify.request.UpdateBinaryOp;
import org.apache.jena.sparql.modify.request.UpdateCreate;
import org.apache.jena.sparql.modify.request.UpdateDataDelete;
import org.apache.jena.sparql.modify.request.UpdateDataInsert;
import org.apache.jena.sparql.modify.request.UpdateDeleteWhere;
import org.apache.jena.sparql.modify.request.UpdateDropClear;
import org.apache.jena.sparql.modify.request.UpdateModify;
import org.apache.jena.sparql.modify.request.UpdateMove;
import org.apache.jena.update.Update;
import org.apache.jena.update.UpdateRequest;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.Patch;
import org.sqlib.spi.SqlibException;

/** Works out one update's effect on a store that can only be queried, or says why it cannot. */
final class Previewer {
  private static final Var S = Var.alloc("s");
  private static final Var P = Var.alloc("p");
  private static final Var O = Var.alloc("o");
  private static final Var G = Var.alloc("g");

  private final StoreReader store;
  private final Set<Quad> deletions = new LinkedHashSet<>();
  private final Set<Quad> additions = new LinkedHashSet<>();

  private Previewer(StoreReader store) {
    this.store = store;
  }

  static Patch preview(UpdateRequest update, StoreReader store) {
    Previewer previewer = new Previewer(store);
    update.forEach(previewer::step);
    return new Patch(previewer.deletions, previewer.additions);
  }

  static SqlibException inexact(String reason) {
    return new SqlibException(
        ErrorCode.UNSUPPORTED, "This update cannot be previewed exactly: " + reason + ".");
  }

  private void step(Update operation) {
    if (operation instanceof UpdateDataInsert insert) {
      change(List.of(), insert.getQuads());
    } else if (operation instanceof UpdateDataDelete delete) {
      change(delete.getQuads(), List.of());
    } else if (operation instanceof UpdateDeleteWhere delete) {
      modify(Where.of(delete.getQuads()), delete.getQuads(), List.of());
    } else if (operation instanceof UpdateModify modify) {
      modify(
          Where.of(modify),
          TemplateLib.remapDefaultGraph(modify.getDeleteQuads(), modify.getWithIRI()),
          TemplateLib.remapDefaultGraph(modify.getInsertQuads(), modify.getWithIRI()));
    } else if (operation instanceof UpdateDropClear clear) {
      change(contents(clear.getTarget()), List.of());
    } else if (operation instanceof UpdateBinaryOp transfer) {
      transfer(transfer);
    } else if (!(operation instanceof UpdateCreate)) {
      throw inexact("its effect is not a set of quads");
    }
  }

  private void modify(Where where, List<Quad> deleteTemplate, List<Quad> insertTemplate) {
    if (Stream.concat(deletions.stream(), additions.stream()).anyMatch(where::mayRead)) {
      throw inexact(
          "one operation reads what an earlier one changes. Preview and apply them one by one");
    }
    Set<Quad> toDelete = new LinkedHashSet<>();
    Set<Quad> toInsert = new LinkedHashSet<>();
    store.select(
        where.query(),
        row -> {
          toDelete.addAll(instantiate(deleteTemplate, row));
          toInsert.addAll(instantiate(insertTemplate, row));
          Patch.checkSize(Math.max(toDelete.size(), toInsert.size()));
        });
    change(toDelete, toInsert);
  }

  private void transfer(UpdateBinaryOp operation) {
    Node from = nameOf(operation.getSrc());
    Node to = nameOf(operation.getDest());
    if (from.equals(to)) {
      return;
    }
    Set<Quad> source = contents(operation.getSrc());
    Set<Quad> removed = new LinkedHashSet<>();
    if (!(operation instanceof UpdateAdd)) {
      removed.addAll(contents(operation.getDest()));
    }
    if (source.isEmpty() && !removed.isEmpty() && !operation.getSrc().isDefault()) {
      throw inexact("its source graph is empty or missing, and stores differ on what follows");
    }
    if (operation instanceof UpdateMove) {
      removed.addAll(source);
    }
    change(removed, source.stream().map(quad -> Quad.create(to, quad.asTriple())).toList());
  }

  /** What the target holds once the earlier operations have run. */
  private Set<Quad> contents(Target target) {
    List<Quad> patterns = new ArrayList<>();
    if (!target.isAllNamed()) {
      patterns.add(Quad.create(target.isAll() ? Quad.defaultGraphIRI : nameOf(target), S, P, O));
    }
    if (target.isAll() || target.isAllNamed()) {
      patterns.add(Quad.create(G, S, P, O));
    }
    Set<Quad> quads = new LinkedHashSet<>();
    for (Quad pattern : patterns) {
      Where where = Where.of(List.of(pattern));
      store.select(
          where.query(),
          row -> {
            quads.addAll(instantiate(List.of(pattern), row));
            Patch.checkSize(quads.size());
          });
      additions.stream().filter(where::mayRead).forEach(quads::add);
    }
    quads.removeAll(deletions);
    return quads;
  }

  private void change(Collection<Quad> toDelete, Collection<Quad> toInsert) {
    List<Quad> leaving = toDelete.stream().map(Patch::normalised).toList();
    List<Quad> arriving = toInsert.stream().map(Patch::normalised).toList();
    Set<Quad> held =
        store.held(Stream.concat(leaving.stream(), arriving.stream()).distinct().toList());
    store.refuseUnion(held);
    for (Quad quad : leaving) {
      if (!additions.remove(quad) && held.contains(quad)) {
        deletions.add(quad);
      }
    }
    for (Quad quad : arriving) {
      if (!deletions.remove(quad) && !held.contains(quad)) {
        additions.add(quad);
      }
    }
    Patch.checkSize((long) deletions.size() + additions.size());
  }

  /** A template's own blank nodes are new for each row; those that a row brings are the store's. */
  private static List<Quad> instantiate(List<Quad> template, Binding row) {
    Map<Node, Node> minted = new HashMap<>();
    List<Quad> quads = new ArrayList<>();
    for (Quad pattern : template) {
      Quad quad = Patch.normalised(TemplateLib.subst(pattern, row, minted));
      if (!quad.isConcrete() || !quad.isLegalAsData()) {
        continue;
      }
      if (Sparql.terms(quad).anyMatch(term -> term.isBlank() && !minted.containsValue(term))) {
        throw inexact("it changes a quad with a blank node, which cannot be named to this store");
      }
      quads.add(quad);
    }
    return quads;
  }

  private static Node nameOf(Target target) {
    return target.isDefault() ? Quad.defaultGraphIRI : target.getGraph();
  }
}
