package org.sqlib.discovery.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.ArrayUtils;
import org.sqlib.store.Store;

/** Embeds texts, each once for all replicas. Keyed by model, so a new model embeds them again. */
public final class Embeddings {
  static final int BATCH = 32;

  private static final Duration QUESTION_TIMEOUT = Duration.ofSeconds(3);
  private static final Duration BATCH_TIMEOUT = Duration.ofMinutes(2);

  private final Store store;
  private final ModelEndpoint endpoint;

  public Embeddings(Store store, ModelEndpoint endpoint) {
    this.store = store;
    this.endpoint = endpoint;
  }

  float[] ofQuestion(String question) {
    return endpoint.embed(List.of(question), QUESTION_TIMEOUT).get(0);
  }

  /** In the order of the texts; nothing while another replica is embedding, perhaps these. */
  Optional<List<float[]>> ofEntries(List<String> texts) {
    return store.transaction(
        handle ->
            handle
                    .select("SELECT pg_try_advisory_xact_lock(hashtext('sqlib embedding'))")
                    .mapTo(boolean.class)
                    .one()
                ? Optional.of(storedOrNew(texts))
                : Optional.empty());
  }

  private List<float[]> storedOrNew(List<String> texts) {
    Map<String, float[]> known = stored(Lists.transform(texts, Embeddings::hash));
    List<String> missing =
        texts.stream().filter(text -> !known.containsKey(hash(text))).distinct().toList();
    if (!missing.isEmpty()) {
      List<float[]> vectors = endpoint.embed(missing, BATCH_TIMEOUT);
      for (int at = 0; at < missing.size(); at++) {
        known.put(hash(missing.get(at)), vectors.get(at));
        keep(hash(missing.get(at)), vectors.get(at));
      }
    }
    List<float[]> vectors = new ArrayList<>();
    texts.forEach(text -> vectors.add(known.get(hash(text))));
    return vectors;
  }

  private Map<String, float[]> stored(List<String> hashes) {
    return store.read(
        handle ->
            handle
                .createQuery(
                    "SELECT * FROM embedding WHERE model = :model AND text_hash = ANY(:hashes)")
                .bind("model", endpoint.model())
                .bindArray("hashes", String.class, hashes)
                .reduceResultSet(
                    new HashMap<String, float[]>(),
                    (found, row, unused) -> {
                      found.put(
                          row.getString("text_hash"),
                          ArrayUtils.toPrimitive((Float[]) row.getArray("vector").getArray()));
                      return found;
                    }));
  }

  private void keep(String hash, float[] vector) {
    store.read(
        handle ->
            handle
                .createUpdate(
                    "INSERT INTO embedding VALUES (:model, :hash, :vector) ON CONFLICT DO NOTHING")
                .bind("model", endpoint.model())
                .bind("hash", hash)
                .bind(
                    "vector",
                    (position, statement, unused) -> statement.setObject(position, vector))
                .execute());
  }

  private static String hash(String text) {
    return Hashing.sha256().hashString(text, UTF_8).toString();
  }
}
