package org.sqlib.discovery.search;

import com.google.common.collect.Iterables;
import com.google.common.collect.Ordering;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.lucene.util.VectorUtil;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.SqlibException;

/** Every entry, searchable by its words and, with an embedder, by its meaning. Thread-safe. */
public final class SearchIndex implements AutoCloseable {
  private static final double MEANING_SHARE = 0.65;
  private static final int WORD_CANDIDATES = 200;

  /** The BM25 score that counts as 0.5. */
  private static final double HALFWAY = 4;

  /** A score is between 0 and 1. */
  public record Hit(Entry entry, double score) {}

  /** {@code lexicalReason} says why meaning played no part. */
  public record Found(List<Hit> hits, int withheld, @Nullable String lexicalReason) {}

  private record Embedded(Entry entry, float[] vector) {}

  private final WordIndex words = new WordIndex();
  private final Map<String, List<Entry>> byScope = new ConcurrentHashMap<>();
  private final Map<String, Entry> byKey = new ConcurrentHashMap<>();
  private final Map<String, Embedded> embedded = new ConcurrentHashMap<>();
  private final @Nullable Embeddings embeddings;
  private volatile @Nullable String embedderFault;

  public SearchIndex(@Nullable Embeddings embeddings) {
    this.embeddings = embeddings;
  }

  public Set<String> scopeIds() {
    return Set.copyOf(byScope.keySet());
  }

  /** Sets the entries of one library or backend, indexing only those that differ. */
  public synchronized void replace(String scopeId, List<Entry> entries) {
    Set<Entry> removed = new HashSet<>(byScope.getOrDefault(scopeId, List.of()));
    List<Entry> added = entries.stream().filter(entry -> !removed.remove(entry)).toList();
    for (Entry entry : removed) {
      byKey.remove(entry.key());
      embedded.remove(entry.key());
    }
    added.forEach(entry -> byKey.put(entry.key(), entry));
    words.apply(removed, added);
    byScope.compute(scopeId, (id, before) -> entries.isEmpty() ? null : entries);
  }

  public Stream<Entry> entries(Selection selection) {
    Set<String> scopes = selection.scopeIds().isEmpty() ? byScope.keySet() : selection.scopeIds();
    return scopes.stream()
        .flatMap(scope -> byScope.getOrDefault(scope, List.of()).stream())
        .filter(selection::includes);
  }

  /** Embeds the entries that have no vector yet. A failure is kept for searches to report. */
  public void embedMissing() {
    if (embeddings == null || embedded.size() == byKey.size()) {
      return;
    }
    List<Entry> missing =
        byKey.values().stream().filter(entry -> !embedded.containsKey(entry.key())).toList();
    try {
      for (List<Entry> batch : Iterables.partition(missing, Embeddings.BATCH)) {
        embeddings
            .ofEntries(batch.stream().map(Entry::meaning).toList())
            .ifPresent(vectors -> keep(batch, vectors));
        embedderFault = null;
      }
    } catch (SqlibException e) {
      embedderFault = e.detail();
    }
  }

  private synchronized void keep(List<Entry> batch, List<float[]> vectors) {
    for (int at = 0; at < batch.size(); at++) {
      Entry entry = batch.get(at);
      if (entry.equals(byKey.get(entry.key()))) {
        embedded.put(entry.key(), new Embedded(entry, vectors.get(at)));
      }
    }
  }

  public void forgetVectors() {
    embedded.clear();
  }

  /** The best hits, best first. */
  public Found search(String question, Selection selection, int limit) {
    WordIndex.Matches matches =
        words.search(
            question, selection, embeddings == null ? limit : Math.max(limit, WORD_CANDIDATES));
    String reason;
    try {
      return new Found(
          hybrid(question, selection, matches.scores(), limit), matches.withheld(), null);
    } catch (SqlibException e) {
      reason = e.detail();
    }
    List<Hit> hits = new ArrayList<>();
    matches
        .scores()
        .forEach(
            (key, score) -> {
              Entry entry = byKey.get(key);
              if (entry != null && hits.size() < limit && selection.includes(entry)) {
                hits.add(new Hit(entry, score / (score + HALFWAY)));
              }
            });
    return new Found(hits, matches.withheld(), reason);
  }

  private List<Hit> hybrid(
      String question, Selection selection, Map<String, Float> wordScores, int limit) {
    if (embeddings == null) {
      throw SqlibException.invalid("No embedder is configured.");
    }
    // One entry without a vector ranks by its words; many would make the ranking misleading.
    if (embedded.size() < byKey.size() * 0.99) {
      throw SqlibException.invalid(
          Objects.requireNonNullElse(embedderFault, "The entries are still being embedded."));
    }
    float[] meaning = embeddings.ofQuestion(question);
    double best = wordScores.values().stream().findFirst().orElse(1f);
    List<Hit> hits = new ArrayList<>();
    for (Map.Entry<String, Entry> candidate : byKey.entrySet()) {
      if (selection.includes(candidate.getValue())) {
        double byWords = wordScores.getOrDefault(candidate.getKey(), 0f) / best;
        Embedded known = embedded.get(candidate.getKey());
        double byMeaning = known == null ? byWords : similarity(meaning, known.vector());
        hits.add(
            new Hit(
                candidate.getValue(), MEANING_SHARE * byMeaning + (1 - MEANING_SHARE) * byWords));
      }
    }
    return Ordering.from(Comparator.comparingDouble(Hit::score)).greatestOf(hits, limit);
  }

  private static double similarity(float[] question, float[] entry) {
    if (question.length != entry.length) {
      throw SqlibException.invalid("The embedder's model has changed. POST /catalog/reindex.");
    }
    return Math.max(0, Math.min(1, VectorUtil.dotProduct(question, entry)));
  }

  @Override
  public void close() throws IOException {
    words.close();
  }
}
