package org.sqlib.operation;

import java.io.InputStream;
import java.util.Map;

/**
 * A request body that is not JSON. The door has undone any gzip, bounds its size and closes it.
 *
 * @param mediaType in lower case, without parameters
 * @param parameters the query string
 */
public record RawBody(String mediaType, InputStream content, Map<String, String> parameters) {}
