package org.sqlib.server;

import ch.qos.logback.classic.spi.ILoggingEvent;
import io.dropwizard.logging.common.AbstractAppenderFactory;
import io.dropwizard.logging.common.AppenderFactory;
import io.dropwizard.logging.common.DefaultLoggingFactory;
import io.dropwizard.logging.common.LoggingFactory;
import io.dropwizard.logging.json.EventJsonLayoutBaseFactory;

/** The {@code jsonLogs} setting: one JSON object a line, wherever the log goes. */
final class JsonLogs {
  private JsonLogs() {}

  static void applyTo(LoggingFactory logging) {
    if (logging instanceof DefaultLoggingFactory standard) {
      for (AppenderFactory<ILoggingEvent> appender : standard.getAppenders()) {
        if (appender instanceof AbstractAppenderFactory<ILoggingEvent> known
            && known.getLayout() == null) {
          var layout = new EventJsonLayoutBaseFactory();
          layout.setTimestampFormat("ISO_OFFSET_DATE_TIME");
          layout.setFlattenMdc(true);
          known.setLayout(layout);
        }
      }
    }
  }
}
