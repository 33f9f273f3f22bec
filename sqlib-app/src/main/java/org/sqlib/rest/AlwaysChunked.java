package org.sqlib.rest;

import java.nio.ByteBuffer;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpHeaderValue;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.HttpVersion;
import org.eclipse.jetty.http.MetaData;
import org.eclipse.jetty.server.HttpStream;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/**
 * Sends every streamed answer in chunks. On a connection that will not be used again, Jetty would
 * end the body by closing, and a result that broke off would look whole.
 */
final class AlwaysChunked extends HttpStream.Wrapper {
  AlwaysChunked(HttpStream stream) {
    super(stream);
  }

  @Override
  public void send(
      MetaData.Request request,
      MetaData.@Nullable Response response,
      boolean last,
      ByteBuffer content,
      Callback callback) {
    if (response != null
        && !last
        && response.getContentLength() < 0
        && !HttpStatus.hasNoBody(response.getStatus())
        && request.getHttpVersion() == HttpVersion.HTTP_1_1) {
      super.send(request, chunked(response), last, content, callback);
    } else {
      super.send(request, response, last, content, callback);
    }
  }

  private static MetaData.Response chunked(MetaData.Response response) {
    return new MetaData.Response(
        response.getStatus(),
        response.getReason(),
        response.getHttpVersion(),
        HttpFields.build(response.getHttpFields())
            .put(HttpHeader.TRANSFER_ENCODING, HttpHeaderValue.CHUNKED));
  }
}
