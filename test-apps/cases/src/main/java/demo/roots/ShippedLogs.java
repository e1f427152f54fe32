package demo.roots;

import ch.qos.logback.classic.AsyncAppender;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.util.LogbackMDCAdapter;
import ch.qos.logback.core.AppenderBase;
import demo.Peer;
import demo.Traffic;
import java.io.IOException;

/** Logback's asynchronous appender, in front of one that ships each event to a server. */
public final class ShippedLogs {
  private final Logger log;

  public ShippedLogs(String name, int millis) throws IOException {
    LoggerContext context = new LoggerContext();
    context.setMDCAdapter(new LogbackMDCAdapter());
    Shipper shipper = new Shipper(millis);
    shipper.setContext(context);
    shipper.start();
    AsyncAppender async = new AsyncAppender();
    async.setName(name);
    async.setContext(context);
    async.setQueueSize(4);
    async.addAppender(shipper);
    async.start();
    log = context.getLogger(name);
    log.addAppender(async);
    Traffic.serve(name, 2, this::placeOrder);
  }

  private boolean placeOrder() {
    log.warn("An order was placed");
    return true;
  }

  private static final class Shipper extends AppenderBase<ILoggingEvent> {
    private final Peer server = new Peer();
    private final int millis;

    Shipper(int millis) throws IOException {
      this.millis = millis;
    }

    @Override
    protected void append(ILoggingEvent event) {
      server.ask(millis);
    }
  }
}
