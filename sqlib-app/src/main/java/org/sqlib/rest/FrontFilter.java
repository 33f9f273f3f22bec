package org.sqlib.rest;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.sqlib.access.Caller;

/**
 * What every request meets first: the Host and Origin checks, then identification. Whatever a
 * servlet behind it throws becomes the contract's error.
 */
public final class FrontFilter extends HttpFilter {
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
    try {
      response.setHeader("X-Content-Type-Options", "nosniff");
      if (!origins.screen(request, response)) {
        request.setAttribute(Caller.ATTRIBUTE, identification.identify(request, response));
        chain.doFilter(request, response);
      }
    } catch (IOException | ServletException | RuntimeException | VirtualMachineError e) {
      Responses.fail(request, response, e);
    }
  }
}
