package org.sqlib.group;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.jena.sparql.algebra.Table;
import org.sqlib.library.Lookup.Target;
import org.sqlib.query.QueryKind;
import org.sqlib.query.SavedQueries;
import org.sqlib.query.SavedQuery;
import org.sqlib.sparql.Arguments;
import org.sqlib.spi.SqlibException;

/** Looks up and checks one node on its own. */
final class Steps {
  private static final Pattern KEY = Pattern.compile("[A-Za-z][A-Za-z0-9_-]{0,39}");

  private Steps() {}

  static Step resolve(GroupNode node, Function<String, Target> find, SavedQueries saved) {
    if (!KEY.matcher(node.key()).matches()) {
      throw SqlibException.invalid("A key is a letter and up to 39 letters, digits, _ and -.");
    }
    List<Target> targets = idsOf(node).stream().map(find).toList();
    if (targets.stream().anyMatch(target -> isOf(target, GroupKind.NAMING.kind()))) {
      throw SqlibException.invalid("A group cannot be a step. Name its queries instead.");
    }
    List<SavedQuery> queries =
        targets.stream()
            .filter(target -> isOf(target, QueryKind.NAMING.kind()))
            .map(target -> saved.of(target.entity(), target.version()))
            .toList();
    Step step = new Step(node, targets, queries, Arguments.from(node.arguments(), null, null));
    if (step.isChosen()) {
      checkChoices(step);
    }
    if (step.isRules() && node.backendId() != null) {
      throw SqlibException.invalid("Rules run on the graphs that edges bring. Remove 'backendId'.");
    }
    for (Table table : step.fixed().tables()) {
      if (!step.slotSets().contains(Set.copyOf(table.getVarNames()))) {
        throw SqlibException.invalid(
            "Its argument "
                + table.getVarNames()
                + " matches none of its slots "
                + step.slots()
                + ".");
      }
    }
    return step;
  }

  private static List<String> idsOf(GroupNode node) {
    if (node.targetId() != null && node.choices() == null) {
      return List.of(node.targetId());
    }
    if (node.targetId() == null && node.choices() != null && !node.choices().isEmpty()) {
      return node.choices();
    }
    throw SqlibException.invalid("Give it either 'targetId' or some 'choices'.");
  }

  private static void checkChoices(Step step) {
    if (step.queries().size() < step.targets().size()) {
      throw SqlibException.invalid("Every one of 'choices' must be a query.");
    }
    if (step.queries().stream().map(query -> query.query().name()).distinct().count()
        < step.queries().size()) {
      throw SqlibException.invalid("Its 'choices' must have different names.");
    }
    for (SavedQuery choice : step.queries()) {
      if (Step.gives(choice.template()) != step.gives()
          || !Set.copyOf(choice.template().variables()).equals(Set.copyOf(step.variables()))
          || !Step.slotSets(choice.template().slots()).equals(step.slotSets())) {
        throw SqlibException.invalid(
            "The choice '%s' must have the same slots and results as '%s'."
                .formatted(choice.query().name(), step.queries().get(0).query().name()));
      }
    }
  }

  private static boolean isOf(Target target, String kind) {
    return target.entity().kind().equals(kind);
  }
}
