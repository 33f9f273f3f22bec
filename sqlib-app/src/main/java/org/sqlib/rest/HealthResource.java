package org.sqlib.rest;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Readiness and liveness. A backend's health is part of neither. */
@Path("/health")
@Produces(MediaType.APPLICATION_JSON)
public final class HealthResource {
  private final BooleanSupplier databaseAnswers;

  public HealthResource(BooleanSupplier databaseAnswers) {
    this.databaseAnswers = databaseAnswers;
  }

  @GET
  public Map<String, String> ready() {
    if (!databaseAnswers.getAsBoolean()) {
      throw new SqlibException(ErrorCode.UNAVAILABLE, "The database is unavailable.");
    }
    return live();
  }

  @GET
  @Path("live")
  public Map<String, String> live() {
    return Map.of("status", "ok");
  }
}
