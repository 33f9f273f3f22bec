package org.sqlib.rest;

import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import org.sqlib.operation.Problem;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Gives Jersey's failures, such as an unknown route, the contract's form. */
public final class ProblemMapper implements ExceptionMapper<Throwable> {
  @Override
  public Response toResponse(Throwable failure) {
    Problem problem =
        Problem.of(
            failure instanceof WebApplicationException web
                ? ofStatus(web.getResponse().getStatus())
                : failure);
    return Response.status(problem.status())
        .type(Problem.MEDIA_TYPE)
        .entity(problem.body().toString())
        .build();
  }

  static SqlibException ofStatus(int status) {
    return switch (status) {
      case 404 ->
          new SqlibException(
              ErrorCode.NOT_FOUND, "There is no such route. /openapi.json lists them all.");
      case 405 ->
          new SqlibException(ErrorCode.METHOD_NOT_ALLOWED, "This route takes another method.");
      case 406 -> new SqlibException(ErrorCode.NOT_ACCEPTABLE, "Send 'Accept: */*'.");
      case 413, 414, 431 ->
          new SqlibException(
              ErrorCode.TOO_LARGE, "The URL or headers are too long. Send the input in a POST.");
      case 415 ->
          new SqlibException(
              ErrorCode.UNSUPPORTED_MEDIA_TYPE, "This route takes another Content-Type.");
      case 500 -> new SqlibException(ErrorCode.INTERNAL, "sqlib failed unexpectedly.");
      case 503 -> new SqlibException(ErrorCode.UNAVAILABLE, "The server is stopping.");
      default -> SqlibException.invalid("The request's URL or headers are malformed.");
    };
  }
}
