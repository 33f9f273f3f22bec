package org.sqlib.library;

/** A label that a library's members can carry. */
public final class TagKind extends MemberKind {
  public static final Naming NAMING = new Naming("tag", "tags");

  public TagKind(Lookup lookup) {
    super(NAMING, lookup);
  }
}
