package org.sqlib.plugin.remote;

import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.hc.client5.http.ConnectTimeoutException;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.io.CloseMode;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.RunContext;
import org.sqlib.spi.SqlibException;

/** Gets a successful reply from one backend, or says why not: sign-in, redirects and retries. */
final class Transport implements AutoCloseable {
  private static final int MAX_ATTEMPTS = 3;
  private static final int MAX_REDIRECTS = 5;
  private static final long FIRST_BACKOFF_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
  private static final Set<Integer> PASSING_TROUBLE = Set.of(429, 502, 503);

  /** What to send. A request that writes is sent at most once to the server that acts on it. */
  record Request(URI url, HttpEntity body, String accept, BooleanSupplier mayWrite) {
    /** Asked only after trouble, since the answer may take a parse. */
    boolean writes() {
      return mayWrite.getAsBoolean();
    }
  }

  private final Destinations destinations;
  private final CloseableHttpClient http;
  private final @Nullable SignIn signIn;
  private final Failures failures;
  private final QuietPeriod quietPeriod;

  Transport(Destinations destinations) {
    this.destinations = destinations;
    http = Connections.open(destinations.operator());
    signIn = SignIn.of(destinations.credential(), http);
    failures =
        new Failures(destinations.backendName(), signIn == null ? List::of : signIn::secrets);
    quietPeriod = new QuietPeriod(failures);
  }

  /** The caller closes the reply, whose status is 2xx. */
  Reply send(Request request, RunContext run) {
    for (int attempt = 1; ; attempt++) {
      run.cancellation().throwIfCancelled();
      quietPeriod.await(run);
      SqlibException failure;
      boolean mayPass;
      try {
        Reply reply = followingRedirects(request, run);
        if (reply.status() / 100 == 2) {
          return reply;
        }
        try (reply) {
          failure = refusal(reply);
          mayPass = mayPass(reply, failure);
        }
      } catch (IOException | IllegalStateException e) {
        // The client reports a request that was cancelled between two steps as an illegal state.
        run.cancellation().throwIfCancelled();
        failure = failures.ofConnection(describeLoss(request, e), e);
        mayPass = !isTlsRefusal(e) && !(e instanceof SocketTimeoutException);
      }
      long pause = Math.max(backoffNanos(attempt), quietPeriod.remainingNanos());
      if (request.writes()
          || !mayPass
          || attempt == MAX_ATTEMPTS
          || run.remaining().compareTo(Duration.ofNanos(pause)) <= 0) {
        throw quietPeriod.annotate(failure);
      }
      Waits.pause(pause, run);
    }
  }

  @Override
  public void close() {
    http.close(CloseMode.GRACEFUL);
  }

  private Reply followingRedirects(Request request, RunContext run) throws IOException {
    URI url = request.url();
    for (int hop = 0; hop <= MAX_REDIRECTS; hop++) {
      Reply reply = exchange(url, request, run);
      String location = isRedirect(reply, request) ? reply.header(HttpHeaders.LOCATION) : null;
      if (location == null) {
        return reply;
      }
      reply.close();
      url = redirectTarget(url, location);
    }
    throw failures.because("redirected more than " + MAX_REDIRECTS + " times");
  }

  private Reply exchange(URI url, Request request, RunContext run) throws IOException {
    HttpPost post = Requests.post(url, request.body(), request.accept(), run);
    post.setHeader(HttpHeaders.ACCEPT_ENCODING, "gzip");
    post.setHeader(HttpHeaders.TE, "trailers");
    run.traceHeaders().forEach(post::setHeader);
    if (signIn != null && destinations.takesCredential(url)) {
      signIn.sign(post, run);
    }
    return new Reply(post, http.executeOpen(null, post, null), failures, run.cancellation());
  }

  /** Only 307 and 308 promise that the request was not acted on. */
  private static boolean isRedirect(Reply reply, Request request) {
    return switch (reply.status()) {
      case 307, 308 -> true;
      case 301, 302 -> !request.writes();
      default -> false;
    };
  }

  private URI redirectTarget(URI from, String location) {
    URI to;
    try {
      to = Urls.parse("Location", from.resolve(location).toString());
    } catch (IllegalArgumentException | SqlibException e) {
      throw failures.because("redirected to something that is not a plain http or https URL");
    }
    if (!destinations.allowsRedirect(from, to)) {
      throw failures.because(
          "redirected to %s://%s, which is not followed. If that is right, name it in the settings"
              .formatted(to.getScheme(), to.getRawAuthority()));
    }
    return to;
  }

  private SqlibException refusal(Reply reply) {
    int status = reply.status();
    if (status == 429 || status == 503) {
      quietPeriod.extend(reply.header(HttpHeaders.RETRY_AFTER));
    }
    String said = reply.text();
    // QLever reports a timeout as 429, and Fuseki as 503.
    boolean timeout =
        status == 408
            || status == 504
            || ((status == 429 || status >= 500) && Failures.mentionsTimeout(said));
    return failures
        .quotingStart(timeout, "answered with status " + status, said)
        .with(ProtocolClient.BACKEND_STATUS, status);
  }

  private boolean mayPass(Reply reply, SqlibException failure) {
    if (reply.status() == 401) {
      return signIn != null && signIn.renewAfter(reply.request());
    }
    return PASSING_TROUBLE.contains(reply.status()) && failure.code().status() != 504;
  }

  private static String describeLoss(Request request, Exception cause) {
    if (isTlsRefusal(cause)
        || cause instanceof ConnectException
        || cause instanceof ConnectTimeoutException
        || cause instanceof UnknownHostException) {
      return "cannot be reached";
    }
    return request.writes()
        ? "dropped the connection, so the change may or may not have been made"
        : "dropped the connection";
  }

  private static boolean isTlsRefusal(Exception cause) {
    return cause instanceof SSLHandshakeException || cause instanceof SSLPeerUnverifiedException;
  }

  /** Doubles with each attempt, and varies so that callers do not return together. */
  private static long backoffNanos(int attempt) {
    long longest = FIRST_BACKOFF_NANOS << (attempt - 1);
    return ThreadLocalRandom.current().nextLong(longest / 2, longest);
  }
}
