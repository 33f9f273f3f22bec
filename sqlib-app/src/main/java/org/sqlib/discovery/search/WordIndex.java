package org.sqlib.discovery.search;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.SearcherManager;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.BytesRef;

/** A Lucene index in memory, ranked by BM25. Any word may match, so a whole question works. */
final class WordIndex implements AutoCloseable {
  private static final int MAX_WORDS = 40;
  private static final int CORRECTIONS_PER_WORD = 5;
  private static final float NAME_WEIGHT = 0.6f;
  private static final float BODY_WEIGHT = 0.3f;
  private static final float CORRECTION_WEIGHT = 0.6f;

  /** Scores by entry key, best first, and how many hits were withheld. */
  record Matches(Map<String, Float> scores, int withheld) {}

  private final IndexWriter writer;
  private final SearcherManager searchers;

  WordIndex() {
    try {
      writer = new IndexWriter(new ByteBuffersDirectory(), new IndexWriterConfig(Words.ANALYZER));
      searchers = new SearcherManager(writer, null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void apply(Collection<Entry> removed, Collection<Entry> added) {
    try {
      for (Entry entry : removed) {
        writer.deleteDocuments(new Term("key", entry.key()));
      }
      for (Entry entry : added) {
        writer.addDocument(document(entry));
      }
      searchers.maybeRefreshBlocking();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Matches search(String text, Selection selection, int limit) {
    List<String> stems = Words.stems(text).stream().limit(MAX_WORDS).toList();
    try {
      IndexSearcher searcher = searchers.acquire();
      try {
        return search(searcher, stems, selection, limit);
      } finally {
        searchers.release(searcher);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Matches search(
      IndexSearcher searcher, List<String> stems, Selection selection, int limit)
      throws IOException {
    Audience audience = selection.audience();
    var open = new BooleanQuery.Builder();
    var body = new BooleanQuery.Builder();
    for (String stem : stems) {
      open.add(new BoostQuery(new TermQuery(new Term("name", stem)), NAME_WEIGHT), Occur.SHOULD);
      open.add(wordOrCorrection(searcher, stem), Occur.SHOULD);
      body.add(new TermQuery(new Term("body", stem)), Occur.SHOULD);
    }
    Query shared = open.build();
    Query inBody = new BoostQuery(body.build(), BODY_WEIGHT);
    open.add(
        audience.unrestricted() ? inBody : filtered(inBody, "readers", audience.labels()),
        Occur.SHOULD);
    Query visible =
        audience.unrestricted()
            ? open.build()
            : filtered(open.build(), "audience", audience.labels());
    Map<String, Float> scores = new LinkedHashMap<>();
    StoredFields fields = searcher.storedFields();
    for (ScoreDoc hit : searcher.search(narrowed(visible, selection), limit).scoreDocs) {
      scores.put(fields.document(hit.doc).get("key"), hit.score);
    }
    int withheld =
        audience.withheld().isEmpty()
            ? 0
            : searcher.count(
                narrowed(filtered(shared, "audience", audience.withheld()), selection));
    return new Matches(scores, withheld);
  }

  /** Only a word that no entry has is taken for a typing slip. */
  private static Query wordOrCorrection(IndexSearcher searcher, String stem) throws IOException {
    Term term = new Term("text", stem);
    if (stem.length() < 4 || searcher.getIndexReader().docFreq(term) > 0) {
      return new TermQuery(term);
    }
    int edits = stem.length() < 8 ? 1 : 2;
    return new BoostQuery(
        new FuzzyQuery(term, edits, 1, CORRECTIONS_PER_WORD, true), CORRECTION_WEIGHT);
  }

  private static Query narrowed(Query query, Selection selection) {
    Query ofKind = selection.kinds().isEmpty() ? query : filtered(query, "kind", selection.kinds());
    return selection.scopeIds().isEmpty()
        ? ofKind
        : filtered(ofKind, "scope", selection.scopeIds());
  }

  private static Query filtered(Query query, String field, Set<String> values) {
    List<BytesRef> terms = values.stream().map(BytesRef::new).toList();
    return new BooleanQuery.Builder()
        .add(query, Occur.MUST)
        .add(new TermInSetQuery(field, terms), Occur.FILTER)
        .build();
  }

  private static Document document(Entry entry) {
    var document = new Document();
    document.add(new StringField("key", entry.key(), Store.YES));
    document.add(new StringField("kind", entry.kind(), Store.NO));
    if (entry.toolName() != null) {
      document.add(new StringField("kind", "tool", Store.NO));
    }
    document.add(new StringField("scope", entry.scopeId(), Store.NO));
    document.add(new StringField("audience", entry.audience(), Store.NO));
    document.add(new StringField("readers", Audience.readersOf(entry.scopeId()), Store.NO));
    document.add(new TextField("name", entry.name(), Store.NO));
    String description = entry.description() == null ? "" : entry.description();
    document.add(
        new TextField(
            "text", String.join("\n", entry.name(), description, entry.details()), Store.NO));
    document.add(new TextField("body", entry.body(), Store.NO));
    return document;
  }

  @Override
  public void close() throws IOException {
    searchers.close();
    writer.rollback();
  }
}
