package org.sqlib.publishing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterators;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.BindingFactory;
import org.junit.jupiter.api.Test;
import org.sqlib.sparql.Terms;
import org.sqlib.spi.QueryResult;
import org.sqlib.spi.SqlibException;

class ResultCacheTest {
  private static final Var X = Var.alloc("x");
  private static final Duration HOUR = Duration.ofHours(1);

  private final ResultCache cache = new ResultCache();
  private final AtomicInteger closed = new AtomicInteger();

  @Test
  void aLargeAnswerStreamsOnWholeAndIsNotKept() {
    var found = cache.fill("key", HOUR, () -> rows(50_000, String::valueOf));
    try (var rows = (QueryResult.Rows) found.result()) {
      assertThat(Iterators.size(rows.rows())).isEqualTo(50_000);
    }
    assertThat(closed).hasValue(1);
    assertThat(found.digest()).isNull();
    assertThat(cache.find("key")).isNull();
  }

  @Test
  void theWholeIsBoundedInBytes() {
    String million = "a".repeat(1_000_000);
    IntStream.range(0, 50)
        .forEach(key -> cache.fill("" + key, HOUR, () -> rows(1, row -> million)));
    assertThat(IntStream.range(0, 50).filter(key -> cache.find("" + key) != null).count())
        .isBetween(1L, ResultCache.MAX_BYTES / 2_000_000);
  }

  @Test
  void aBrokenAnswerIsClosedAndNotKept() {
    assertThatThrownBy(
            () -> cache.fill("key", HOUR, () -> rows(3, row -> row < 2 ? "fine" : "\uD800")))
        .isInstanceOf(SqlibException.class);
    assertThat(closed).hasValue(1);
    assertThat(cache.find("key")).isNull();
  }

  @Test
  void anAnswerThatAWriteOvertookIsNotKept() {
    cache.fill(
        "key",
        HOUR,
        () -> {
          cache.clear();
          return rows(1, String::valueOf);
        });
    assertThat(cache.find("key")).isNull();
  }

  @Test
  void anAnswerLastsForItsLifetime() {
    cache.fill("brief", Duration.ofNanos(1), () -> rows(1, String::valueOf));
    cache.fill("long", HOUR, () -> rows(1, String::valueOf));
    assertThat(cache.find("brief")).isNull();
    assertThat(cache.find("long")).isNotNull();
  }

  private QueryResult rows(int count, IntFunction<String> cell) {
    var rows =
        IntStream.range(0, count)
            .mapToObj(row -> BindingFactory.binding(X, Terms.string(cell.apply(row))));
    return new QueryResult.Rows(List.of(X), rows.iterator(), closed::incrementAndGet);
  }
}
