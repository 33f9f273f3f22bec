package org.sqlib.results;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Chooses among the formats for one kind of result, as RFC 9110 describes. */
final class Negotiation {
  private static final Negotiation TABLES = new Negotiation(false);
  private static final Negotiation GRAPHS = new Negotiation(true);

  /** How a header rates a format. A more specific range overrides, and so does an earlier one. */
  private record Rating(double quality, int specificity, int position) {
    static final Rating NONE = new Rating(0, 0, 0);

    boolean beats(Rating other) {
      if (quality != other.quality) {
        return quality > other.quality;
      }
      return specificity != other.specificity
          ? specificity > other.specificity
          : position < other.position;
    }
  }

  private final List<ResultFormat> offered;

  private Negotiation(boolean forGraph) {
    offered =
        Arrays.stream(ResultFormat.values())
            .filter(f -> f.isForGraphs() == forGraph && f != ResultFormat.SPREADSHEET)
            .toList();
  }

  static Negotiation of(boolean forGraph) {
    return forGraph ? GRAPHS : TABLES;
  }

  ResultFormat choose(@Nullable String accept) {
    if (accept == null || accept.isBlank() || accept.equals("*/*")) {
      return offered.get(0);
    }
    for (ResultFormat format : offered) {
      if (format.mediaType().equals(accept)) {
        return format;
      }
    }
    String[] ranges = accept.toLowerCase(Locale.ROOT).split(",");
    ResultFormat best = null;
    Rating bestRating = Rating.NONE;
    for (ResultFormat format : offered) {
      Rating rating = rate(format, ranges);
      if (rating.quality > 0 && rating.beats(bestRating)) {
        best = format;
        bestRating = rating;
      }
    }
    if (best == null) {
      throw refusal();
    }
    return best;
  }

  SqlibException refusal() {
    List<String> types = offered.stream().map(ResultFormat::mediaType).toList();
    return new SqlibException(
            ErrorCode.NOT_ACCEPTABLE,
            "This query's result comes as one of: " + String.join(", ", types) + ".")
        .with("offered", types);
  }

  private static Rating rate(ResultFormat format, String[] ranges) {
    Rating rating = Rating.NONE;
    for (int position = 0; position < ranges.length; position++) {
      String[] parts = ranges[position].split(";", -1);
      int specificity = specificity(parts[0].strip(), format.mediaType());
      if (specificity > rating.specificity) {
        rating = new Rating(quality(parts), specificity, position);
      }
    }
    return rating;
  }

  private static int specificity(String range, String type) {
    if (range.equals(type)) {
      return 4;
    }
    if (range.equals("application/json") && type.endsWith("+json")) {
      return 3;
    }
    if (range.endsWith("/*") && type.regionMatches(0, range, 0, range.length() - 1)) {
      return 2;
    }
    return range.equals("*/*") || range.equals("*") ? 1 : 0;
  }

  private static double quality(String[] parts) {
    for (int i = 1; i < parts.length; i++) {
      String parameter = parts[i].strip();
      if (parameter.startsWith("q=")) {
        try {
          return Double.parseDouble(parameter.substring(2));
        } catch (NumberFormatException malformed) {
          return 0;
        }
      }
    }
    return 1;
  }
}
