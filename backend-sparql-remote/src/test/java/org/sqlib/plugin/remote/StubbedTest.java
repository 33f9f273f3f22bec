package org.sqlib.plugin.remote;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.sqlib.plugin.remote.RemoteProvider.Settings;
import org.sqlib.spi.Backend;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.kit.Kit;
import org.sqlib.spi.kit.KitContext;
import org.sqlib.spi.kit.servers.StubEndpoint;
import org.sqlib.spi.kit.servers.StubEndpoint.Script;

/** A stub endpoint, and backends that are closed after the test. */
abstract class StubbedTest {
  static final String SELECT = "SELECT ?x { ?x ?p ?o }";
  static final String CONSTRUCT = "CONSTRUCT WHERE { ?s ?p ?o }";
  static final String UPDATE = "CLEAR DEFAULT";
  static final Script ONE_ROW = exchange -> exchange.sendRows(1);

  final StubEndpoint stub = new StubEndpoint();
  private final List<Backend> opened = new ArrayList<>();

  @AfterEach
  void closeAll() throws IOException {
    opened.forEach(Backend::close);
    stub.close();
  }

  Backend open(Settings settings, OperatorSettings operator) {
    Backend backend =
        new RemoteProvider().open(settings, KitContext.withSettings("remote", operator));
    opened.add(backend);
    return backend;
  }

  Backend answering(Script... scripts) {
    stub.plays(scripts);
    return open(
        new Settings(stub.url("/query"), stub.url("/update"), null, null), OperatorSettings.NONE);
  }

  /** The detail of the error in which a SELECT ends. */
  String selectFails(ErrorCode code, Script... scripts) {
    Backend backend = answering(scripts);
    return Kit.assertFails(code, () -> Kit.select(backend, SELECT)).detail();
  }

  static Script status(int status, String message, String... headers) {
    return exchange -> exchange.send(status, "text/plain", message, headers);
  }

  static Script ok(String type, String body, String... headers) {
    return exchange -> exchange.send(200, type, body, headers);
  }
}
