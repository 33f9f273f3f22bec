package org.sqlib.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import org.apache.jena.sparql.core.DatasetDescription;
import org.eclipse.jetty.util.UrlEncoded;
import org.jspecify.annotations.Nullable;
import org.sqlib.rest.Requests;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/**
 * A request in any of the protocol's forms. Parameters that the protocol does not define are
 * ignored, because many clients add some, such as {@code format}.
 */
record ProtocolRequest(String text, boolean isUpdate, @Nullable DatasetDescription dataset) {
  private static final List<String> QUERY_GRAPHS = List.of("default-graph-uri", "named-graph-uri");
  private static final List<String> UPDATE_GRAPHS =
      List.of("using-graph-uri", "using-named-graph-uri");

  static ProtocolRequest read(HttpServletRequest request, Requests requests) throws IOException {
    ListMultimap<String, String> parameters = ArrayListMultimap.create();
    Requests.parameters(request).forEach(parameters::putAll);
    if (parameters.containsKey("update")) {
      throw SqlibException.invalid("Send an update in the body of a POST, not in the URL.");
    }
    if (request.getMethod().equals("POST")) {
      switch (Requests.mediaType(request)) {
        case "application/x-www-form-urlencoded" -> addForm(body(request, requests), parameters);
        case "application/sparql-query" -> parameters.put("query", body(request, requests));
        case "application/sparql-update" -> parameters.put("update", body(request, requests));
        default ->
            throw new SqlibException(
                ErrorCode.UNSUPPORTED_MEDIA_TYPE,
                "POST application/sparql-query, application/sparql-update or"
                    + " application/x-www-form-urlencoded.");
      }
    }
    if (parameters.get("query").size() + parameters.get("update").size() != 1) {
      throw SqlibException.invalid("Send exactly one 'query' or one 'update'.");
    }
    boolean isUpdate = parameters.containsKey("update");
    String text = parameters.get(isUpdate ? "update" : "query").get(0);
    return new ProtocolRequest(text, isUpdate, dataset(parameters, isUpdate));
  }

  private static @Nullable DatasetDescription dataset(
      ListMultimap<String, String> parameters, boolean isUpdate) {
    List<String> names = isUpdate ? UPDATE_GRAPHS : QUERY_GRAPHS;
    // Ignoring one of these would run the text over graphs that the caller did not mean.
    for (String misplaced : isUpdate ? QUERY_GRAPHS : UPDATE_GRAPHS) {
      if (!graphs(parameters, misplaced).isEmpty()) {
        throw SqlibException.invalid(
            "'%s' does not apply here. Send %s.".formatted(misplaced, String.join(" or ", names)));
      }
    }
    DatasetDescription dataset =
        DatasetDescription.create(
            graphs(parameters, names.get(0)), graphs(parameters, names.get(1)));
    return dataset.isEmpty() ? null : dataset;
  }

  /** An HTML form sends a field that was left blank. */
  private static List<String> graphs(ListMultimap<String, String> parameters, String name) {
    return parameters.get(name).stream().filter(iri -> !iri.isEmpty()).distinct().toList();
  }

  private static void addForm(String form, ListMultimap<String, String> parameters) {
    try {
      UrlEncoded.decodeUtf8To(form, 0, form.length(), parameters::put);
    } catch (IllegalArgumentException e) {
      throw SqlibException.invalid("The form is not percent-encoded UTF-8.");
    }
  }

  private static String body(HttpServletRequest request, Requests requests) throws IOException {
    String charset = request.getCharacterEncoding();
    if (charset != null && !charset.equalsIgnoreCase("UTF-8")) {
      throw new SqlibException(ErrorCode.UNSUPPORTED_MEDIA_TYPE, "Send the body in UTF-8.");
    }
    try (InputStream in = requests.body(request)) {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(in.readAllBytes())).toString();
    } catch (CharacterCodingException e) {
      throw SqlibException.invalid("The body is not valid UTF-8. Save it as UTF-8.");
    }
  }
}
