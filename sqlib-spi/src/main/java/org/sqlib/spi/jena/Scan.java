package org.sqlib.spi.jena;

/** Walks the triples of an {@link IndexedGraph} that match a pattern of term numbers. Reusable. */
final class Scan {
  static final int ANY = -1;

  private final SortedTriples bySubject;
  private final SortedTriples byPredicate;
  private final SortedTriples byObject;
  private SortedTriples index;
  private int first;
  private int second;
  private int third;
  private int place;
  private int end;

  /**
   * Takes the orders subject-predicate-object, predicate-subject-object and the reverse of the
   * first.
   */
  Scan(SortedTriples bySubject, SortedTriples byPredicate, SortedTriples byObject) {
    this.bySubject = bySubject;
    this.byPredicate = byPredicate;
    this.byObject = byObject;
    index = bySubject;
  }

  void seek(int subject, int predicate, int object) {
    if (Math.max(subject, Math.max(predicate, object)) >= bySubject.terms()) {
      end = 0;
    } else if (object != ANY
        && (subject == ANY || (predicate == ANY && isRarer(object, subject)))) {
      open(byObject, object, predicate, subject);
    } else if (subject == ANY && predicate != ANY) {
      open(byPredicate, predicate, ANY, ANY);
    } else {
      open(bySubject, subject, predicate, object);
    }
  }

  private boolean isRarer(int object, int subject) {
    return byObject.end(object) - byObject.start(object)
        < bySubject.end(subject) - bySubject.start(subject);
  }

  private void open(SortedTriples index, int first, int second, int third) {
    this.index = index;
    this.first = Math.max(first, 0);
    this.second = second;
    this.third = third;
    if (first == ANY) {
      place = -1;
      end = index.size();
    } else {
      place =
          (second == ANY ? index.start(first) : index.seek(first, second, Math.max(third, 0))) - 1;
      end = index.end(first);
    }
  }

  /** Moves to the next match, if there is one. */
  boolean next() {
    while (place + 1 < end) {
      place++;
      boolean fits = third == ANY || index.third(place) == third;
      if (second != ANY && (!fits || index.second(place) != second)) {
        end = 0;
      } else if (fits) {
        while (place >= index.end(first)) {
          first++;
        }
        return true;
      }
    }
    return false;
  }

  int subject() {
    return index == bySubject
        ? first
        : index == byObject ? index.third(place) : index.second(place);
  }

  int predicate() {
    return index == byPredicate ? first : index.second(place);
  }

  int object() {
    return index == byObject ? first : index.third(place);
  }
}
