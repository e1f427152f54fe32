package io.poolscope.stacks;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.model.ApplicationPackages;
import io.poolscope.model.Occupation;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Stacks are given from the top, by class and method. */
class StackShapeTest {
  private static final String PARK =
      "jdk.internal.misc.Unsafe.park java.util.concurrent.locks.LockSupport.parkNanos ";
  private static final String WAIT = "java.lang.Object.wait ";
  private static final String SLEEP = "java.lang.Thread.sleep ";
  private static final String LATCH = PARK + "java.util.concurrent.CountDownLatch.await ";
  private static final String TAKE = PARK + "java.util.concurrent.LinkedBlockingQueue.take ";
  private static final String READ =
      "java.net.SocketInputStream.socketRead0 java.net.SocketInputStream.read ";
  private static final String SELECT = "sun.nio.ch.EPoll.wait sun.nio.ch.SelectorImpl.select ";

  private static StackShape shape(String methods, int line) {
    String[] names = (methods + " java.lang.Thread.run").split(" +", -1);
    StackTraceElement[] stack = new StackTraceElement[names.length];
    Arrays.setAll(
        stack,
        i -> {
          int dot = names[i].lastIndexOf('.');
          return new StackTraceElement(
              names[i].substring(0, dot),
              names[i].substring(dot + 1),
              "F.java",
              i == 0 ? -2 : line);
        });
    boolean inSocket = methods.matches("(java.net|sun.nio).*");
    return new StackShape(
        new StackReader(() -> ApplicationPackages.UNKNOWN)
            .read(inSocket ? Thread.State.RUNNABLE : Thread.State.WAITING, stack, 0.0));
  }

  @ParameterizedTest
  @CsvSource({
    "IDLE," + WAIT + "java.util.TimerThread.mainLoop",
    "IDLE," + PARK + "x.Worker.park x.Worker.tryPark x.Worker.runWorker x.Worker.run",
    "IDLE," + WAIT + "x.Events.handleEvents x.Events.run",
    "IDLE," + SLEEP + "x.Cleaner.dropExpired x.Cleaner.run",
    "IDLE," + LATCH + "x.App.onStarted x.Boot.callRunner x.Boot.run x.App.main",
    "IDLE," + TAKE + "x.Job.run x.Pool.execute x.Pool.run",
    "IDLE," + READ + "x.Wire.unmarshal x.Transport.readCommand x.Transport.doRun x.Transport.run",
    "IDLE," + READ + "x.Server.handleConnection x.Server.lambda$start$0",
    "IDLE,"
        + READ
        + "redis.clients.jedis.Protocol.process redis.clients.jedis.Jedis.brpop x.Queue.run",
    "IDLE," + SELECT + "org.apache.kafka.clients.NetworkClient.poll x.Sender.sendAll x.Sender.run",
    "IDLE,"
        + READ
        + "x.Wire.fill x.Wire.ensureData x.Wire.readHeader x.Session.processCommands x.Session.run",
    "IDLE,"
        + PARK
        + "x.Ring.takeAll x.Ring.take x.Operations.spin x.Operations.executeAll x.Managed.run",
    "IDLE,"
        + READ
        + "io.helidon.Socket.get io.helidon.Http1Prologue.readPrologue io.helidon.Http1Connection.handle io.helidon.Handler.run",
    "WORKING,"
        + READ
        + "x.Report.lambda$load$0 java.util.concurrent.StructuredTaskScope$SubtaskImpl.run",
    "DOUBTFUL," + READ + "x.Prices.fetch x.Prices.run",
    "DOUBTFUL," + SLEEP + "x.Shop.lambda$order$0 x.Worker.run",
    "DOUBTFUL," + TAKE + "x.Connections.borrow x.Listener.onMessage x.Session.run",
    "WORKING," + READ + "x.Prices.fetch x.Shop.lambda$order$0 x.Worker.run",
    "WORKING," + READ + "x.Prices.fetch x.Listener.handle x.Listener.run",
    "WORKING," + READ + "sun.net.www.http.HttpClient.parseHTTP x.Poller.run",
    "WORKING," + READ + "org.postgresql.core.Executor.execute x.Orders.save x.Importer.run",
    "WORKING," + SLEEP + "x.Listener.onMessage x.Session.dispatch x.Session.run",
    "WORKING," + LATCH + "x.Stock.reserve x.Listener.process x.Listener.run",
    "WORKING," + WAIT + "x.Report.run java.util.TimerThread.mainLoop",
    "WORKING," + PARK + "java.util.concurrent.ArrayBlockingQueue.put x.Producer.run",
    "WORKING,java.net.SocketOutputStream.socketWrite0 x.Sender.run",
  })
  void whatLiesBetweenTheLoopAndTheWaitDecides(Occupation expected, String methods) {
    assertThat(shape(methods, 7).occupation(null, List.of())).isEqualTo(expected);
  }

  @Test
  void aLoopThatWasSeenToWaitForWorkIsAtWorkOnAnyOtherLine() {
    StackShape idle = shape(TAKE + "x.Listener.run", 7);
    StackShape calling = shape(READ + "x.Listener.run", 9);

    assertThat(idle.isWaitForWork()).isTrue();
    assertThat(calling.occupation(null, List.of())).isEqualTo(Occupation.IDLE);
    assertThat(calling.occupation(null, List.of(idle))).isEqualTo(Occupation.WORKING);
    assertThat(shape(SLEEP + "x.Listener.run", 9).occupation(null, List.of(idle)))
        .isEqualTo(Occupation.IDLE);
  }
}
