package org.sqlib.auth.proxy;

import java.time.Clock;
import java.util.List;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.apache.hc.core5.ssl.SSLContexts;
import org.sqlib.auth.AuthSettings.Oidc;
import org.sqlib.auth.AuthSettings.Proxy;
import org.sqlib.auth.IdentityProvider;
import org.sqlib.auth.PublicUrls;
import org.sqlib.auth.Sealer;
import org.sqlib.auth.Secret;

/** Puts the proxy's endpoints together. */
public final class OAuthProxy implements AutoCloseable {
  private final ClientDocuments documents =
      new ClientDocuments(
          new PublicAddresses(SystemDefaultDnsResolver.INSTANCE), SSLContexts.createDefault());
  private final List<Object> resources;

  public OAuthProxy(Oidc oidc, Proxy proxy, IdentityProvider provider, Clock clock) {
    PublicUrls urls = oidc.resource();
    Secret key = proxy.secretKey();
    Clients clients = new Clients(key, documents, clock);
    Upstream upstream = new Upstream(oidc, proxy, provider);
    Sealer<IssuedCode> codes = new Sealer<>(key, "code", IssuedCode.class, clock);
    TokenExchange tokens = new TokenExchange(urls, key, clients, upstream, codes, clock);
    this.resources =
        List.of(
            new ServerMetadata(urls.base(), upstream.scopes()),
            new BrowserEndpoints(urls, key, clients, upstream, codes, clock),
            new ClientEndpoints(clients, tokens));
  }

  /** To be registered with Jersey. */
  public List<Object> resources() {
    return resources;
  }

  @Override
  public void close() {
    documents.close();
  }
}
