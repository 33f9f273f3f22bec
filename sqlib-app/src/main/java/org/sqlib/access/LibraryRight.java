package org.sqlib.access;

/** What can be granted on a library. */
public enum LibraryRight {
  READ,
  EXECUTE,
  WRITE,
  ADMIN
}
