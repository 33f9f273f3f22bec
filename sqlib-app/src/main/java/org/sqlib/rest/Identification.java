package org.sqlib.rest;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.sqlib.access.Caller;

/** Tells who sent a request. To refuse it, set any challenge header and throw. */
public interface Identification {
  Caller identify(HttpServletRequest request, HttpServletResponse response);
}
