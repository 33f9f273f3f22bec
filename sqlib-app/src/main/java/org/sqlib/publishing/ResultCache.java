package org.sqlib.publishing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import com.google.common.collect.Iterators;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.jena.graph.Node;
import org.apache.jena.riot.out.NodeFmtLib;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingBuilder;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.QueryResult;

/** Whole answers, bounded by an estimate of their bytes that errs high. */
final class ResultCache {
  static final long MAX_BYTES = 64L << 20;
  static final long MAX_ANSWER_BYTES = 4L << 20;

  private static final int BYTES_PER_TERM = 160;
  private static final int BYTES_PER_ENTRY = 400;

  /** An answer, with a digest if it was small enough to keep. */
  record Found(QueryResult result, @Nullable String digest) {}

  private record Entry(Supplier<QueryResult> replay, String digest, long bytes, Duration lifetime) {
    Found found() {
      return new Found(replay.get(), digest);
    }
  }

  private volatile Cache<String, Entry> entries = empty();

  private static Cache<String, Entry> empty() {
    return Caffeine.newBuilder()
        .maximumWeight(MAX_BYTES)
        .<String, Entry>weigher((key, entry) -> (int) entry.bytes())
        .expireAfter(Expiry.<String, Entry>writing((key, entry) -> entry.lifetime()))
        .executor(Runnable::run)
        .build();
  }

  /** A run that began before this fills only the discarded cache. */
  void clear() {
    entries = empty();
  }

  @Nullable Found find(String key) {
    Entry entry = entries.getIfPresent(key);
    return entry == null ? null : entry.found();
  }

  /** Runs, and keeps the answer if it is whole and small. A larger one streams on. */
  Found fill(String key, Duration lifetime, Supplier<QueryResult> run) {
    Cache<String, Entry> before = entries;
    QueryResult result = run.get();
    Recording recording = new Recording(BYTES_PER_ENTRY + 2L * key.length());
    Supplier<QueryResult> replay;
    try {
      replay = recording.record(result);
    } catch (RuntimeException | Error e) {
      result.close();
      throw e;
    }
    if (recording.isTooLarge()) {
      return new Found(replay.get(), null);
    }
    Entry entry = new Entry(replay, recording.hasher.hash().toString(), recording.bytes, lifetime);
    before.put(key, entry);
    return entry.found();
  }

  private static final class Recording {
    final Hasher hasher = Hashing.sha256().newHasher();
    long bytes;

    Recording(long bytes) {
      this.bytes = bytes;
    }

    boolean isTooLarge() {
      return bytes > MAX_ANSWER_BYTES;
    }

    Supplier<QueryResult> record(QueryResult result) {
      if (result instanceof QueryResult.Rows rows) {
        List<Var> columns = rows.variables();
        hasher.putString(columns.toString(), UTF_8);
        List<Binding> kept = keep(rows.rows(), row -> copy(row, columns));
        if (isTooLarge()) {
          return () ->
              new QueryResult.Rows(
                  columns, Iterators.concat(kept.iterator(), rows.rows()), rows.onClose());
        }
        rows.close();
        return () -> new QueryResult.Rows(columns, kept.iterator(), () -> {});
      }
      if (result instanceof QueryResult.Quads quads) {
        List<Quad> kept = keep(quads.quads(), this::note);
        if (isTooLarge()) {
          return () ->
              new QueryResult.Quads(
                  Iterators.concat(kept.iterator(), quads.quads()), quads.onClose());
        }
        quads.close();
        return () -> new QueryResult.Quads(kept.iterator(), () -> {});
      }
      hasher.putString(result.toString(), UTF_8);
      return () -> result;
    }

    private <T> List<T> keep(Iterator<T> items, Function<T, T> noted) {
      List<T> kept = new ArrayList<>();
      while (!isTooLarge() && items.hasNext()) {
        kept.add(noted.apply(items.next()));
        bytes += BYTES_PER_TERM;
      }
      return kept;
    }

    /** An engine's row can hold on to much more than its columns. */
    private Binding copy(Binding row, List<Var> columns) {
      BindingBuilder copy = Binding.builder();
      for (Var column : columns) {
        Node term = row.get(column);
        note(term);
        if (term != null) {
          copy.add(column, term);
        }
      }
      return copy.build();
    }

    private Quad note(Quad quad) {
      note(quad.getGraph());
      note(quad.getSubject());
      note(quad.getPredicate());
      note(quad.getObject());
      return quad;
    }

    private void note(@Nullable Node term) {
      String text = term == null ? "" : NodeFmtLib.strNT(term);
      hasher.putInt(text.length()).putUnencodedChars(text);
      bytes += BYTES_PER_TERM + 2L * text.length();
    }
  }
}
