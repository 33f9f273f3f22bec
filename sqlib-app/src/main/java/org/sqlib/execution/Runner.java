package org.sqlib.execution;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.jena.sparql.core.DatasetDescription;
import org.apache.jena.sparql.core.Var;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.library.BackendKind;
import org.sqlib.library.DefaultBackend;
import org.sqlib.library.Lookup;
import org.sqlib.operation.Answer;
import org.sqlib.operation.Call;
import org.sqlib.query.SavedQuery;
import org.sqlib.query.VendorSyntax;
import org.sqlib.sparql.Arguments;
import org.sqlib.sparql.SparqlTemplate;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.QueryResult;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;
import org.sqlib.store.Store;

/** Binds arguments to saved or unsaved text, and sends it through the gate. */
public final class Runner {
  /** The answer to an update. */
  public record Updated(boolean success) {}

  private final Store store;
  private final Lookup lookup;
  private final Gate gate;
  private final List<ArgumentPolicy> policies = new CopyOnWriteArrayList<>();

  public Runner(Store store, Lookup lookup, Gate gate) {
    this.store = store;
    this.lookup = lookup;
    this.gate = gate;
  }

  public void constrainWith(ArgumentPolicy policy) {
    policies.add(policy);
  }

  /** Arguments that a caller wrote as raw rows must pass this before they are run. */
  public Arguments admit(Caller caller, SavedQuery query, Arguments arguments) {
    Arguments admitted = arguments;
    for (ArgumentPolicy policy : policies) {
      admitted = policy.apply(caller, query, admitted);
    }
    return admitted;
  }

  /** The call's backend, else the query's default, else the library's. */
  public Run.OnBackend backendFor(Caller caller, SavedQuery saved, @Nullable String backendId) {
    if (backendId != null) {
      return new Run.OnBackend(lookup.visible(caller, BackendKind.NAMING, backendId));
    }
    VendorSyntax vendor = saved.content().vendorSyntax();
    String id = vendor == null ? DefaultBackend.of(saved.query()) : vendor.backendId();
    if (id == null) {
      id = store.entity(saved.query().scopeId()).map(DefaultBackend::of).orElse(null);
    }
    Entity backend = id == null ? null : store.entity(id).orElse(null);
    if (backend == null) {
      throw SqlibException.invalid(
          "No backend to run '%s' on. Send 'backendId', or set 'defaultBackend' on the query or its library."
              .formatted(saved.query().name()));
    }
    return new Run.OnBackend(backend);
  }

  public Run describe(SavedQuery saved, Run.Place place) {
    VendorSyntax vendor = saved.content().vendorSyntax();
    if (vendor != null && !place.lane().equals(vendor.backendId())) {
      throw SqlibException.invalid(
          "'%s' is vendor syntax, and runs only on the backend it was saved for."
              .formatted(saved.query().name()));
    }
    return new Run(
        place,
        new Run.Saved(saved.query(), saved.version()),
        saved.content().writes(),
        reachesOut(saved.template()),
        null);
  }

  /** Gives an {@link Answer} for a query and {@link Updated} for an update. */
  public Object run(Call call, SavedQuery saved, Run.Place place, Arguments admitted) {
    return send(
        call, describe(saved, place), saved.template(), admitted, saved.optionalVariables());
  }

  /** The same for unsaved text. */
  public Object run(
      Call call,
      SparqlTemplate template,
      Run.Place place,
      Arguments arguments,
      @Nullable DatasetDescription dataset) {
    Run run = new Run(place, null, template.isUpdate(), reachesOut(template), dataset);
    return send(call, run, template, arguments, Set.of());
  }

  private Object send(
      Call call, Run run, SparqlTemplate template, Arguments arguments, Set<String> optional) {
    if (template.isUpdate()) {
      gate.update(call, run, template.bindUpdate(arguments, optional));
      return new Updated(true);
    }
    return answer(call, run, template, template.bindQuery(arguments));
  }

  /** Runs a query that was bound from {@code template}. */
  public Answer answer(Call call, Run run, SparqlTemplate template, BoundQuery bound) {
    QueryResult result = gate.query(call, run, bound);
    if (result instanceof QueryResult.Rows rows && !template.isVendorSyntax()) {
      // The columns of SELECT * must not depend on the store, or on which slots were omitted.
      result = new QueryResult.Rows(Var.varList(template.variables()), rows.rows(), rows.onClose());
    }
    return new Answer(result, template.prefixes());
  }

  private static boolean reachesOut(SparqlTemplate template) {
    return template.usesService() || template.usesLoad();
  }
}
