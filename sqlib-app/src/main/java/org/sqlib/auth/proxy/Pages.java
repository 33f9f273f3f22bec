package org.sqlib.auth.proxy;

import com.google.common.html.HtmlEscapers;
import jakarta.ws.rs.core.Response;
import java.net.URI;
import java.util.List;
import org.sqlib.auth.PublicUrls;
import org.sqlib.auth.Secrets;
import org.sqlib.auth.Urls;

/** The two pages that a person sees: the consent form and a failure. */
final class Pages {
  private static final String STYLE =
      """
      :root{color-scheme:light dark}
      body{font:16px/1.5 system-ui,sans-serif;max-width:36rem;margin:10vh auto;padding:0 1rem}
      h1{font-size:1.4rem}h1,dd{overflow-wrap:anywhere}dt{font-weight:600}dd{margin:0 0 .75rem}
      button{font:inherit;padding:.5rem 1.5rem;margin-right:.5rem}
      [role=alert]{border-left:4px solid #c77700;padding-left:.75rem}
      """;

  private Pages() {}

  static Response.ResponseBuilder consent(
      Client client,
      String clientId,
      Authorization request,
      PublicUrls urls,
      List<String> scopes,
      String sealedConsent) {
    URI redirect = URI.create(request.redirectUri());
    String source =
        Clients.isDocumentUrl(clientId)
            ? "Published by " + URI.create(clientId).getHost()
            : "The client chose this name itself. Nobody has checked it.";
    String warning =
        Urls.isLoopback(redirect)
            ? "Access goes to a program on this computer, and any program could use that name."
                + " Allow it only if you have just started this sign-in yourself."
            : "Allow it only if you started this sign-in and trust " + redirect.getHost() + ".";
    return page(
        200,
        "Allow access to sqlib?",
        """
        <p><strong>%s</strong> asks to act as you, with everything that you have been granted.</p>
        <dl>
        <dt>Client</dt><dd>%s</dd>
        <dt>Access to</dt><dd>%s</dd>
        <dt>Access is sent to</dt><dd><strong>%s</strong><br>%s</dd>
        <dt>Asked of your identity provider</dt><dd>%s</dd>
        </dl>
        <p role="alert">%s</p>
        <form method="post" action="authorize">
        <input type="hidden" name="consent" value="%s">
        <button name="decision" value="deny">Deny</button>
        <button name="decision" value="allow">Allow and sign in</button>
        </form>
        """
            .formatted(
                text(client.name()),
                text(source),
                text(urls.base() + request.resourcePath()),
                text(redirect.getHost()),
                text(request.redirectUri()),
                text(String.join(", ", scopes)),
                text(warning),
                text(sealedConsent)));
  }

  static Response failure(int status, String code, String description) {
    String body = "<p>%s</p>\n<p><code>%s</code></p>\n".formatted(text(description), text(code));
    return page(status, "The sign-in cannot go on", body).build();
  }

  private static Response.ResponseBuilder page(int status, String title, String body) {
    String nonce = Secrets.random();
    String html =
        """
        <!doctype html>
        <html lang="en">
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>%s</title>
        <style nonce="%s">%s</style>
        <h1>%s</h1>
        %s</html>
        """
            .formatted(title, nonce, STYLE, title, body);
    return Response.status(status)
        .type("text/html;charset=utf-8")
        .entity(html)
        .header("Cache-Control", "no-store")
        .header(
            "Content-Security-Policy",
            "default-src 'none'; style-src 'nonce-" + nonce + "'; frame-ancestors 'none'")
        .header("X-Frame-Options", "DENY")
        // Under no-referrer a browser would send the form with "Origin: null".
        .header("Referrer-Policy", "same-origin");
  }

  private static String text(String value) {
    return HtmlEscapers.htmlEscaper().escape(value);
  }
}
