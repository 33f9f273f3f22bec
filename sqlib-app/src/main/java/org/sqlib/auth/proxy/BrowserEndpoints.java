package org.sqlib.auth.proxy;

import com.nimbusds.oauth2.sdk.util.URLUtils;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Cookie;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.NewCookie;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.io.InputStream;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.sqlib.auth.PublicUrls;
import org.sqlib.auth.Sealer;
import org.sqlib.auth.Secret;
import org.sqlib.auth.Secrets;
import org.sqlib.spi.SqlibException;

/**
 * The steps that a browser takes: consent, on to the provider, and back to the client. Anyone can
 * register a redirect URI, so nothing is sent to one before a person has seen it and decided.
 */
@Path("/oauth")
public final class BrowserEndpoints {
  private static final Duration STEP_LIFETIME = Duration.ofMinutes(10);
  private static final Duration CODE_LIFETIME = Duration.ofMinutes(1);
  private static final String BROWSER_COOKIE = "sqlib-browser";
  private static final String RANDOM = "[A-Za-z0-9_-]{43}";

  /** The consent form's hidden field, good only in the browser that was shown the form. */
  private record Consent(Authorization request, String browser) {}

  /** The cookie that is set on approval and spent at the callback. */
  private record Approval(Authorization request, String state, String verifier) {}

  private final PublicUrls urls;
  private final Clients clients;
  private final Upstream upstream;
  private final Sealer<Consent> consents;
  private final Sealer<Approval> approvals;
  private final Sealer<IssuedCode> codes;
  private final Clock clock;

  BrowserEndpoints(
      PublicUrls urls,
      Secret secretKey,
      Clients clients,
      Upstream upstream,
      Sealer<IssuedCode> codes,
      Clock clock) {
    this.urls = urls;
    this.clients = clients;
    this.upstream = upstream;
    this.consents = new Sealer<>(secretKey, "consent", Consent.class, clock);
    this.approvals = new Sealer<>(secretKey, "approval", Approval.class, clock);
    this.codes = codes;
    this.clock = clock;
  }

  @GET
  @Path("authorize")
  public Response authorize(@Context UriInfo uri, @Context HttpHeaders headers) {
    return orFailurePage(() -> askConsent(new Parameters(uri.getQueryParameters()), headers));
  }

  @POST
  @Path("authorize")
  @Consumes(MediaType.APPLICATION_FORM_URLENCODED)
  public Response decide(InputStream form, @Context HttpHeaders headers) {
    return orFailurePage(() -> actOn(Bodies.form(form), headers));
  }

  @GET
  @Path("callback")
  public Response callback(@Context UriInfo uri, @Context HttpHeaders headers) {
    return orFailurePage(() -> finish(new Parameters(uri.getQueryParameters()), headers));
  }

  private Response askConsent(Parameters query, HttpHeaders headers) {
    String clientId = query.required("client_id");
    Client client = clients.find(clientId);
    Authorization request = Authorization.requestedBy(client, query, urls);
    String browser =
        read(headers, BROWSER_COOKIE).filter(id -> id.matches(RANDOM)).orElseGet(Secrets::random);
    String consent =
        consents.seal(new Consent(request, browser), clock.instant().plus(STEP_LIFETIME));
    return Pages.consent(client, clientId, request, urls, upstream.scopes(), consent)
        .cookie(cookie(BROWSER_COOKIE, browser, STEP_LIFETIME))
        .build();
  }

  private Response actOn(Parameters form, HttpHeaders headers) {
    String browser = read(headers, BROWSER_COOKIE).orElse("");
    Authorization request =
        consents
            .open(form.required("consent"))
            .filter(consent -> Secrets.same(consent.browser(), browser))
            .orElseThrow(BrowserEndpoints::notThisBrowser)
            .request();
    if (!form.required("decision").equals("allow")) {
      return backToClient(request, "error", "access_denied").build();
    }
    Approval approval = new Approval(request, Secrets.random(), Secrets.random());
    String sealed = approvals.seal(approval, clock.instant().plus(STEP_LIFETIME));
    return redirect(upstream.signInUrl(approval.state(), approval.verifier()).toString())
        .cookie(cookie(approvalCookie(approval.state()), sealed, STEP_LIFETIME))
        .build();
  }

  private Response finish(Parameters query, HttpHeaders headers) {
    String state = query.required("state");
    Approval approval =
        read(headers, approvalCookie(state))
            .flatMap(approvals::open)
            .filter(approved -> Secrets.same(approved.state(), state))
            .orElseThrow(BrowserEndpoints::notThisBrowser);
    if (!upstream.sent(query.optional("iss").orElse(null))) {
      throw OAuthError.invalidRequest("The answer is not from this server's identity provider.");
    }
    Optional<String> error = query.optional("error");
    Response.ResponseBuilder back;
    if (error.isPresent()) {
      boolean denied = error.get().equals("access_denied");
      back = backToClient(approval.request(), "error", denied ? "access_denied" : "server_error");
    } else {
      IssuedCode code =
          new IssuedCode(approval.request(), query.required("code"), approval.verifier());
      String sealed = codes.seal(code, clock.instant().plus(CODE_LIFETIME));
      back = backToClient(approval.request(), "code", sealed);
    }
    return back.cookie(cookie(approvalCookie(state), "", Duration.ZERO)).build();
  }

  private Response.ResponseBuilder backToClient(Authorization request, String name, String value) {
    Map<String, List<String>> answer = new LinkedHashMap<>();
    answer.put(name, List.of(value));
    if (request.state() != null) {
      answer.put("state", List.of(request.state()));
    }
    answer.put("iss", List.of(urls.base()));
    String separator = URI.create(request.redirectUri()).getRawQuery() == null ? "?" : "&";
    return redirect(request.redirectUri() + separator + URLUtils.serializeParameters(answer));
  }

  private static Response.ResponseBuilder redirect(String url) {
    return Response.seeOther(URI.create(url))
        .header("Cache-Control", "no-store")
        .header("Referrer-Policy", "no-referrer");
  }

  /** One cookie for each sign-in, so that two at once do not spoil each other. */
  private static String approvalCookie(String state) {
    return "sqlib-approval-" + Secrets.fingerprint(state).substring(0, 8);
  }

  private Optional<String> read(HttpHeaders headers, String name) {
    return Optional.ofNullable(headers.getCookies().get(prefixed(name))).map(Cookie::getValue);
  }

  private NewCookie cookie(String name, String value, Duration lifetime) {
    return new NewCookie.Builder(prefixed(name))
        .value(value)
        .path("/")
        .maxAge((int) lifetime.toSeconds())
        .httpOnly(true)
        .secure(urls.secure())
        .sameSite(NewCookie.SameSite.LAX)
        .build();
  }

  /** Browsers take the prefix only over https. */
  private String prefixed(String name) {
    return urls.secure() ? "__Host-" + name : name;
  }

  private static OAuthError notThisBrowser() {
    return OAuthError.invalidRequest(
        "This sign-in has expired, or was not started in this browser. Start it again.");
  }

  private static Response orFailurePage(Supplier<Response> step) {
    try {
      return step.get();
    } catch (OAuthError e) {
      return Pages.failure(e.status(), e.code(), e.description());
    } catch (SqlibException e) {
      return Pages.failure(e.code().status(), e.code().wireName(), e.detail());
    }
  }
}
