package org.sqlib.auth.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import java.io.IOException;
import java.io.InputStream;
import org.sqlib.json.Json;
import org.sqlib.spi.SqlibException;

/** Reads the small bodies that strangers may send to the proxy. */
final class Bodies {
  private static final int MAX_BYTES = 32 * 1024;

  private Bodies() {}

  static Parameters form(InputStream body) {
    try {
      return new Parameters(URLUtils.parseParameters(text(body)));
    } catch (IllegalArgumentException e) {
      throw new OAuthError("invalid_request", "Send a URL-encoded form.", e);
    }
  }

  static JsonNode json(InputStream body) {
    try {
      return Json.parse(text(body));
    } catch (SqlibException e) {
      throw new OAuthError("invalid_client_metadata", "Send the client's metadata as JSON.", e);
    }
  }

  private static String text(InputStream body) {
    byte[] bytes;
    try {
      bytes = body.readNBytes(MAX_BYTES + 1);
    } catch (IOException e) {
      throw new OAuthError("invalid_request", "The body broke off. Send it again.", e);
    }
    if (bytes.length > MAX_BYTES) {
      throw OAuthError.invalidRequest("The body must be at most 32 KiB.");
    }
    return new String(bytes, UTF_8);
  }
}
