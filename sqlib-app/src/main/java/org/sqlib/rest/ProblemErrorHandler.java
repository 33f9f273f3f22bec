package org.sqlib.rest;

import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.sqlib.operation.Problem;

/** Gives the contract's form to requests that Jetty refuses before any filter sees them. */
public final class ProblemErrorHandler implements Request.Handler {
  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    LingeringClose.applyTo(request);
    Problem problem = Problem.of(ProblemMapper.ofStatus(response.getStatus()));
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, Problem.MEDIA_TYPE);
    if (!request.getConnectionMetaData().isPersistent()) {
      // Jetty takes an unreadable request line for HTTP/1.0, where this goes without saying.
      response.getHeaders().put(HttpFields.CONNECTION_CLOSE);
    }
    String body = problem.body().put("status", response.getStatus()).toString();
    Content.Sink.write(response, true, body, callback);
    return true;
  }
}
