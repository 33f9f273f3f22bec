package org.sqlib.rest;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import org.sqlib.limits.MemoryClaim;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Turns requests away while threads are still left to do that, and to answer the health check. */
public final class Admission extends HttpFilter {
  private final AtomicInteger inProgress = new AtomicInteger();
  private final int limit;

  public Admission(int threads) {
    limit = threads - threads / 8;
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    MemoryClaim claim = MemoryClaim.open();
    try (claim) {
      if (inProgress.incrementAndGet() <= limit || isHealthCheck(request)) {
        chain.doFilter(request, response);
      } else {
        Responses.fail(
            request,
            response,
            new SqlibException(
                ErrorCode.OVERLOADED,
                "The server has all the requests it can take. Try again shortly."));
      }
    } finally {
      inProgress.decrementAndGet();
    }
  }

  private static boolean isHealthCheck(HttpServletRequest request) {
    String health = request.getContextPath() + "/health";
    return request.getRequestURI().equals(health)
        || request.getRequestURI().equals(health + "/live");
  }
}
