package org.sqlib.plugin.remote;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.net.URI;
import java.util.List;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.util.Timeout;
import org.sqlib.spi.RunContext;

/** Every request is a POST, which has no length limit and which no cache answers. */
final class Requests {
  /** Without the charset, some servlet containers read a form as Latin-1. */
  private static final ContentType FORM =
      ContentType.create("application/x-www-form-urlencoded", "UTF-8");

  private Requests() {}

  static HttpEntity form(Parameter first, List<Parameter> others) {
    StringBuilder form = new StringBuilder(first.encoded());
    others.forEach(parameter -> form.append('&').append(parameter.encoded()));
    return new ByteArrayEntity(form.toString().getBytes(US_ASCII), FORM);
  }

  /** A request whose connection is dropped when the run is cancelled. */
  static HttpPost post(URI url, HttpEntity body, String accept, RunContext run) {
    HttpPost request = new HttpPost(url);
    request.setEntity(body);
    request.setHeader(HttpHeaders.ACCEPT, accept);
    request.setConfig(
        RequestConfig.custom()
            .setResponseTimeout(Timeout.ofMilliseconds(run.remaining().toMillis() + 1))
            .setProtocolUpgradeEnabled(false)
            .build());
    run.cancellation().onCancel(request::cancel);
    return request;
  }
}
