package org.sqlib.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.google.common.primitives.Primitives;
import java.net.URI;
import java.time.Instant;
import java.util.Collection;
import java.util.stream.Collectors;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Words Jackson's failures for a caller: by field, without Java names. */
final class JsonErrors {
  private JsonErrors() {}

  static SqlibException unreadable(JsonProcessingException failure) {
    String reason =
        failure
            .getOriginalMessage()
            .replaceAll("(?s)(\\s*\\([^(]*\\[Source|, from `|: enable `).*", "");
    if (failure instanceof StreamConstraintsException) {
      return new SqlibException(ErrorCode.TOO_LARGE, "The JSON is past a limit: " + reason + ").");
    }
    String detail = "This is not valid JSON: " + reason + ".";
    JsonLocation at = failure.getLocation();
    return at == null
        ? SqlibException.invalid(detail)
        : SqlibException.syntax(detail, at.getLineNr(), at.getColumnNr());
  }

  static SqlibException unbindable(JsonProcessingException failure) {
    String field = failure instanceof JsonMappingException mapping ? pathOf(mapping) : "";
    String subject = field.isEmpty() ? "The input" : "'" + field + "'";
    if (failure.getCause() instanceof SqlibException refusal) {
      return field.isEmpty() ? refusal : refusal.in(field);
    }
    if (failure instanceof UnrecognizedPropertyException unknown) {
      return SqlibException.invalid("Unknown field " + subject + ". " + knownFields(unknown));
    }
    if (failure instanceof InvalidNullException) {
      return SqlibException.invalid(subject + " is required, and must not be null.");
    }
    if (failure instanceof ValueInstantiationException && failure.getCause() != null) {
      return SqlibException.invalid(subject + " is not valid: " + failure.getCause().getMessage());
    }
    if (failure instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null) {
      return SqlibException.invalid(
          subject + " must be " + describe(mismatch.getTargetType()) + ".");
    }
    return SqlibException.invalid(subject + " is not valid: " + failure.getOriginalMessage() + ".");
  }

  private static String knownFields(UnrecognizedPropertyException unknown) {
    Collection<Object> known = unknown.getKnownPropertyIds();
    if (known == null || known.isEmpty()) {
      return "No fields are taken here.";
    }
    return known.stream()
        .map(String::valueOf)
        .sorted()
        .collect(Collectors.joining(", ", "The fields are: ", "."));
  }

  private static String pathOf(JsonMappingException failure) {
    StringBuilder path = new StringBuilder();
    for (JsonMappingException.Reference step : failure.getPath()) {
      if (step.getFieldName() != null) {
        path.append(path.isEmpty() ? "" : ".").append(step.getFieldName());
      } else if (step.getIndex() >= 0) {
        path.append('[').append(step.getIndex()).append(']');
      }
    }
    return path.toString();
  }

  private static String describe(Class<?> target) {
    Class<?> type = Primitives.wrap(target);
    if (type.isEnum()) {
      return "one of " + Json.write(type.getEnumConstants());
    }
    if (type == Integer.class || type == Long.class) {
      return "a whole number";
    }
    if (Number.class.isAssignableFrom(type)) {
      return "a number";
    }
    if (type == Boolean.class) {
      return "true or false";
    }
    if (type == Instant.class) {
      return "a time such as 2030-01-31T12:00:00Z";
    }
    if (type.isArray() || Collection.class.isAssignableFrom(type)) {
      return "an array";
    }
    return type == String.class || type == URI.class ? "a string" : "an object";
  }
}
