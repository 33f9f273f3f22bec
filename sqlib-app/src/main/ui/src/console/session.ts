import * as oauth from "oauth4webapi";

export interface Oidc {
  issuer: string;
  clientId: string;
  resource: string;
  scopes: string[];
}

interface Tokens {
  access: string;
  refresh?: string;
}

interface Attempt {
  verifier: string;
  state: string;
  returnTo: string;
}

const TOKENS = "sqlib:tokens";
const ATTEMPT = "sqlib:sign-in";

function read<T>(key: string): T | undefined {
  return JSON.parse(sessionStorage.getItem(key) ?? "null") ?? undefined;
}

/** The credential of this tab: an API key, or tokens from the authorization code flow with PKCE. */
export class Session {
  private refreshing?: Promise<boolean>;

  constructor(readonly oidc?: Oidc) {}

  get token(): string | undefined {
    return read<Tokens>(TOKENS)?.access;
  }

  adopt(tokens: Tokens): void {
    sessionStorage.setItem(TOKENS, JSON.stringify(tokens));
  }

  end(): void {
    sessionStorage.removeItem(TOKENS);
  }

  /** Leaves for the identity provider. */
  async begin(): Promise<void> {
    const { oidc, server, redirectUri } = await this.provider();
    const attempt = {
      verifier: oauth.generateRandomCodeVerifier(),
      state: oauth.generateRandomState(),
      returnTo: location.href,
    };
    sessionStorage.setItem(ATTEMPT, JSON.stringify(attempt));
    const url = new URL(server.authorization_endpoint ?? "");
    const parameters = {
      response_type: "code",
      client_id: oidc.clientId,
      redirect_uri: redirectUri,
      scope: [...new Set(["openid", ...oidc.scopes])].join(" "),
      resource: oidc.resource,
      state: attempt.state,
      code_challenge: await oauth.calculatePKCECodeChallenge(attempt.verifier),
      code_challenge_method: "S256",
    };
    for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
    location.assign(url);
  }

  /** Completes a sign-in, if the identity provider has just sent the user back. */
  async finish(): Promise<void> {
    const attempt = read<Attempt>(ATTEMPT);
    const arrival = new URL(location.href);
    if (!attempt || !arrival.searchParams.has("state")) return;
    sessionStorage.removeItem(ATTEMPT);
    history.replaceState(null, "", attempt.returnTo);
    const { server, client, redirectUri, options } = await this.provider();
    const parameters = oauth.validateAuthResponse(server, client, arrival, attempt.state);
    const response = await oauth.authorizationCodeGrantRequest(
      server,
      client,
      oauth.None(),
      parameters,
      redirectUri,
      attempt.verifier,
      options,
    );
    const tokens = await oauth.processAuthorizationCodeResponse(server, client, response);
    this.adopt({ access: tokens.access_token, refresh: tokens.refresh_token });
  }

  /** Whether a new token was obtained. Callers share one attempt, since a refresh token may be single-use. */
  renew(): Promise<boolean> {
    this.refreshing ??= this.refresh()
      .catch(() => false)
      .finally(() => {
        this.refreshing = undefined;
      });
    return this.refreshing;
  }

  private async refresh(): Promise<boolean> {
    const refresh = read<Tokens>(TOKENS)?.refresh;
    if (!refresh) return false;
    const { server, client, options } = await this.provider();
    const response = await oauth.refreshTokenGrantRequest(
      server,
      client,
      oauth.None(),
      refresh,
      options,
    );
    const tokens = await oauth.processRefreshTokenResponse(server, client, response);
    this.adopt({ access: tokens.access_token, refresh: tokens.refresh_token ?? refresh });
    return true;
  }

  private async provider() {
    const { oidc } = this;
    if (!oidc) throw new Error("This server has no identity provider.");
    const issuer = new URL(oidc.issuer);
    // The server accepts an http issuer only on loopback.
    const transport = { [oauth.allowInsecureRequests]: issuer.protocol === "http:" };
    const server = await oauth.processDiscoveryResponse(
      issuer,
      await oauth.discoveryRequest(issuer, transport),
    );
    const options = { ...transport, additionalParameters: { resource: oidc.resource } };
    return {
      oidc,
      server,
      options,
      client: { client_id: oidc.clientId },
      redirectUri: new URL(".", location.href).href,
    };
  }
}
