package org.sqlib.bench;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import org.apache.jena.fuseki.main.FusekiServer;
import org.apache.jena.mem2.GraphMem2Fast;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.slf4j.LoggerFactory;

/** Fuseki at its fastest: the same kind of graph as sqlib's, a small output buffer and no log. */
final class TunedFuseki {
  private TunedFuseki() {}

  public static void main(String[] arguments) {
    ((Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME)).setLevel(Level.ERROR);
    FusekiServer server =
        FusekiServer.create()
            .loopback(true)
            .port(Integer.parseInt(arguments[0]))
            .add("/data", DatasetGraphFactory.wrap(new GraphMem2Fast()))
            .enablePing(true)
            .build();
    for (Connector connector : server.getJettyServer().getConnectors()) {
      var http = connector.getConnectionFactory(HttpConnectionFactory.class).getHttpConfiguration();
      http.setOutputBufferSize(32 * 1024);
      http.setOutputAggregationSize(8 * 1024);
    }
    server.start().join();
  }
}
