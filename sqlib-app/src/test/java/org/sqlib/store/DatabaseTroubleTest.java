package org.sqlib.store;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sqlib.TestServer;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

class DatabaseTroubleTest {
  @ParameterizedTest
  @CsvSource({
    "disk_full, disk is full",
    "read_only_sql_transaction, takes no writes",
    "too_many_connections, is unavailable"
  })
  void aDatabaseThatCannotServeIsA503(String condition, String detail) {
    Store store = TestServer.shared().services().store;
    String failing = "DO 'BEGIN RAISE " + condition + "; END'";

    assertThatThrownBy(() -> store.transaction(handle -> handle.execute(failing)))
        .hasMessageContaining(detail)
        .extracting(failure -> ((SqlibException) failure).code())
        .isEqualTo(ErrorCode.UNAVAILABLE);
  }
}
