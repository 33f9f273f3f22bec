package org.sqlib.rest;

import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Sees that each answer reaches its caller for what it is. It goes outside all other handlers. */
public final class Delivery extends Handler.Wrapper {
  @Override
  public boolean handle(Request request, Response response, Callback callback) throws Exception {
    request.addHttpStreamWrapper(AlwaysChunked::new);
    LingeringClose.applyTo(request);
    return super.handle(request, response, callback);
  }
}
