package org.sqlib.server;

import java.net.URI;
import java.time.Clock;
import java.util.List;
import org.sqlib.audit.AuditLog;
import org.sqlib.audit.AuditUpkeep;
import org.sqlib.audit.RefusedChanges;
import org.sqlib.audit.RunAudit;
import org.sqlib.auth.AccessOperations;
import org.sqlib.auth.ApiKeys;
import org.sqlib.auth.AuthSettings;
import org.sqlib.auth.CallerGrants;
import org.sqlib.auth.Credentials;
import org.sqlib.auth.GrantBook;
import org.sqlib.auth.IdentityProvider;
import org.sqlib.auth.ResourceMetadata;
import org.sqlib.auth.SignIn;
import org.sqlib.auth.proxy.OAuthProxy;

/** Sign-in, grants, API keys and the audit trail. */
final class AccessFeature implements Feature {
  @Override
  public void install(Services services) {
    AuthSettings settings = services.configuration.auth();
    AuditLog audit = new AuditLog(services.store);
    RunAudit runs = new RunAudit(audit::record);
    services.manage(new AuditUpkeep(audit, runs, settings.auditDays()));
    services.gate.observe(runs);
    services.wrapOperations(new RefusedChanges(services.store, runs)::watch);
    services.entities.observe(audit);

    GrantBook grants = new GrantBook(services.store, services.changes, services.lookup, audit);
    services.entities.observe(grants);
    ApiKeys keys =
        new ApiKeys(settings.adminKey(), services.store, services.changes, grants, audit);
    services.share(ApiKeys.class, keys);
    services.add(AccessOperations.of(grants, keys));
    services.add(List.of(audit.listing()));
  }

  @Override
  public void serve(Services services, Web web) {
    AuthSettings settings = services.configuration.auth();
    Clock clock = Clock.systemUTC();
    AuthSettings.Oidc oidc = settings.oidc();
    IdentityProvider provider = null;
    if (oidc != null) {
      provider = new IdentityProvider(oidc.issuer());
      web.allowOwnUrl(URI.create(oidc.resource().base()));
      web.environment.jersey().register(new ResourceMetadata(oidc, settings.proxy() != null));
      if (settings.proxy() != null) {
        OAuthProxy proxy = services.manage(new OAuthProxy(oidc, settings.proxy(), provider, clock));
        proxy.resources().forEach(web.environment.jersey()::register);
      }
    }
    var credentials =
        new Credentials(
            settings, services.shared(ApiKeys.class), provider, services.metrics, clock);
    var grants =
        new CallerGrants(
            settings, services.store, services.changes, services.backendTypes::isConfined);
    web.identifyWith(new SignIn(settings, credentials, grants)::identify);
  }
}
