package org.sqlib.rest;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.slf4j.MDC;
import org.sqlib.access.Caller;

/**
 * What every request meets first: the Host and Origin checks, then identification. Whatever a
 * servlet behind it throws becomes the contract's error.
 */
public final class FrontFilter extends HttpFilter {
  private static final String REQUEST_ID = "X-Request-Id";
  private static final Pattern PLAIN_ID = Pattern.compile("[\\w.=-]{1,100}");

  private final transient Origins origins;
  private final transient Identification identification;

  public FrontFilter(Origins origins, Identification identification) {
    this.origins = origins;
    this.identification = identification;
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException {
    String requestId = idOf(request);
    MDC.put("requestId", requestId);
    try {
      response.setHeader(REQUEST_ID, requestId);
      response.setHeader("X-Content-Type-Options", "nosniff");
      if (!origins.screen(request, response)) {
        request.setAttribute(Caller.ATTRIBUTE, identification.identify(request, response));
        chain.doFilter(request, response);
      }
    } catch (IOException | ServletException | RuntimeException | VirtualMachineError e) {
      Responses.fail(request, response, e);
    } finally {
      MDC.remove("requestId");
    }
  }

  /** A proxy's id is kept, so that its log and ours can be joined. */
  private static String idOf(HttpServletRequest request) {
    String sent = request.getHeader(REQUEST_ID);
    return sent != null && PLAIN_ID.matcher(sent).matches()
        ? sent
        : Long.toHexString(ThreadLocalRandom.current().nextLong());
  }
}
