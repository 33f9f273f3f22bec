package org.sqlib.testing;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.sqlib.access.Caller;
import org.sqlib.access.LibraryRight;
import org.sqlib.arguments.ArgumentSetKind;
import org.sqlib.execution.Executables;
import org.sqlib.execution.InlineGraph;
import org.sqlib.library.BackendKind;
import org.sqlib.library.Content;
import org.sqlib.library.DataGraphKind;
import org.sqlib.library.Lookup;
import org.sqlib.library.Member;
import org.sqlib.library.MemberKind;
import org.sqlib.library.Naming;
import org.sqlib.library.VersionedKind;
import org.sqlib.sparql.Arguments;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;

/** Cases that a query, group or rule set must pass. */
public final class TestKind extends MemberKind implements VersionedKind<Member, TestContent> {
  public static final Naming NAMING = new Naming("test", "tests");

  private final Executables executables;

  public TestKind(Lookup lookup, Executables executables) {
    super(NAMING, lookup);
    this.executables = executables;
  }

  @Override
  public Class<TestContent> contentType() {
    return TestContent.class;
  }

  @Override
  public Content accept(Caller caller, Entity entity, TestContent test) {
    if (test.cases().isEmpty()) {
      throw SqlibException.invalid("A test without cases could never fail. Add one to 'cases'.");
    }
    Set<String> references = new HashSet<>();
    references.add(executables.head(caller, LibraryRight.READ, test.subject()).id());
    for (int at = 0; at < test.cases().size(); at++) {
      TestContent.Case one = test.cases().get(at);
      try {
        Expectations.read(one.expected(), test.prefixes());
        Arguments.from(one.arguments(), one.limits(), one.offsets());
        references.addAll(referencesOf(caller, one));
      } catch (SqlibException e) {
        throw e.in(test.nameOfCase(at));
      }
    }
    return new Content(test, references, null);
  }

  private List<String> referencesOf(Caller caller, TestContent.Case one) {
    List<String> references = new ArrayList<>();
    if (one.backendId() != null) {
      references.add(lookup.visible(caller, BackendKind.NAMING, one.backendId()).id());
    }
    if (one.argumentSetIds() != null) {
      one.argumentSetIds().forEach(id -> references.add(read(caller, ArgumentSetKind.NAMING, id)));
    }
    for (InlineGraph graph : one.dataGraphs() == null ? List.<InlineGraph>of() : one.dataGraphs()) {
      String id = graph.savedId();
      if (id != null) {
        references.add(read(caller, DataGraphKind.NAMING, id));
      }
    }
    return references;
  }

  private String read(Caller caller, Naming naming, String id) {
    return lookup.target(caller, LibraryRight.READ, naming, id).entity().id();
  }
}
