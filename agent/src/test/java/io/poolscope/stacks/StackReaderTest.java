package io.poolscope.stacks;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.model.Activity;
import io.poolscope.model.ApplicationPackages;
import io.poolscope.model.Cause;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StackReaderTest {
  private static final String PARK =
      "jdk.internal.misc.Unsafe.park java.util.concurrent.locks.LockSupport.parkNanos ";
  private static final String SOCKET =
      "sun.nio.ch.Net.poll sun.nio.ch.NioSocketImpl.park sun.nio.ch.NioSocketImpl.read ";
  private static final String FUTURE = PARK + "java.util.concurrent.CompletableFuture.get ";
  private static final String QUEUE = PARK + "java.util.concurrent.LinkedBlockingQueue.take ";

  private final StackReader reader = new StackReader(() -> ApplicationPackages.parse("acme"));

  /** The top frame is native, and the application's comes after those given. */
  private Activity read(Thread.State state, String methods, Double cpuShare) {
    String[] names = (methods + " acme.Orders.save java.lang.Thread.run").split(" +", -1);
    StackTraceElement[] stack = new StackTraceElement[names.length];
    Arrays.setAll(
        stack,
        i -> {
          int dot = names[i].lastIndexOf('.');
          return new StackTraceElement(
              names[i].substring(0, dot), names[i].substring(dot + 1), "F.java", i == 0 ? -2 : 7);
        });
    return reader.read(state, stack, cpuShare);
  }

  @ParameterizedTest
  @CsvSource({
    "remote-call,,java.net.SocketInputStream.socketRead0",
    "db-query,MySQL,"
        + SOCKET
        + "sun.security.ssl.SSLSocketImpl.read com.mysql.cj.NativeSession.execSQL"
        + " com.zaxxer.hikari.pool.ProxyStatement.execute org.hibernate.Loader.list",
    "db-query,PostgreSQL,"
        + SOCKET
        + "org.postgresql.core.PGStream.receiveChar"
        + " com.zaxxer.hikari.pool.HikariPool.getConnection",
    "remote-call,Apache HttpClient,"
        + SOCKET
        + "acme.shaded.http.impl.io.SessionInputBufferImpl.fill",
    "remote-call,Jedis," + SOCKET + "redis.clients.jedis.Protocol.read",
    "disk,Logback,java.io.FileOutputStream.writeBytes ch.qos.logback.core.OutputStreamAppender.append",
  })
  void runnableInNativeCodeIsAWait(String cause, String library, String methods) {
    Activity activity = read(Thread.State.RUNNABLE, methods, 0.0);
    assertThat(activity.cause.id()).isEqualTo(cause);
    assertThat(activity.library).isEqualTo(library);
    assertThat(activity.frame).isEqualTo("acme.Orders.save(F.java:7)");
  }

  @ParameterizedTest
  @CsvSource({
    "db-connection," + QUEUE + "acme.shaded.hikari.util.ConcurrentBag.borrow",
    "db-connection,"
        + PARK
        + "org.apache.commons.pool2.impl.GenericObjectPool.borrowObject"
        + " org.apache.commons.dbcp2.PoolingDataSource.getConnection",
    "client-connection,"
        + PARK
        + "org.apache.commons.pool2.impl.GenericObjectPool.borrowObject"
        + " redis.clients.jedis.util.Pool.getResource",
    "remote-call," + FUTURE + "io.lettuce.core.protocol.AsyncCommand.await",
    "remote-call," + QUEUE + "org.apache.dubbo.common.threadpool.ThreadlessExecutor.waitAndDrain",
    "remote-call," + PARK + "io.grpc.stub.ClientCalls.blockingUnaryCall",
    "remote-call," + PARK + "org.apache.kafka.clients.producer.internals.FutureRecordMetadata.get",
    "subtask," + FUTURE,
    "subtask," + FUTURE + "acme.Handler.call io.grpc.stub.ServerCalls.onHalfClose",
    "sleep,java.lang.Thread.sleep acme.Driver.run com.zaxxer.hikari.pool.ProxyStatement.execute",
    "lock,"
        + PARK
        + "java.util.concurrent.locks.ReentrantLock.lock ch.qos.logback.core.Appender.append",
    "unknown,java.lang.Object.wait",
    "rate-limit,java.lang.Thread.sleep x.quota.Throttle.acquire",
    "lock,"
        + FUTURE
        + "org.redisson.command.CommandAsyncService.get org.redisson.RedissonLock.lock",
    "client-connection," + QUEUE + "x.wire.SessionPool.claim",
    "db-connection," + QUEUE + "x.jdbc.TinyDataSource.getConnection",
    "remote-call," + FUTURE + "x.wire.RpcInvoker.invoke",
    "logging," + PARK + "java.util.concurrent.ArrayBlockingQueue.put x.log.QueuedAppender.append",
    "child-process,java.lang.Object.wait java.lang.ProcessImpl.waitFor",
  })
  void whoCalledTheWaitDecides(String cause, String methods) {
    Activity activity = read(Thread.State.WAITING, methods, 0.0);
    assertThat(activity.cause.id()).isEqualTo(cause);
    assertThat(activity.awaitsWork).isFalse();
  }

  @Test
  void cpuTimeTellsWhetherRunnableIsBusy() {
    assertThat(read(Thread.State.RUNNABLE, "acme.Jni.call", 0.0).cause).isEqualTo(Cause.UNKNOWN);
    assertThat(read(Thread.State.RUNNABLE, "acme.Jni.call", 0.3).cause).isEqualTo(Cause.CPU);
    assertThat(read(Thread.State.RUNNABLE, SOCKET, 0.3).cause).isEqualTo(Cause.REMOTE_CALL);
    assertThat(read(Thread.State.RUNNABLE, SOCKET, 0.95).cause).isEqualTo(Cause.CPU);
  }

  @Test
  void theLineAndTheEntryPassOverProxiesStubsFiltersAndUnlistedLibraries() {
    Activity activity =
        read(
            Thread.State.RUNNABLE,
            SOCKET
                + "x.wire.Codec.decode acme.StockGrpc$StockBlockingStub.level jdk.proxy2.$Proxy9.level acme.Stock.level acme.Stock$$SpringCGLIB$$0.level"
                + " acme.Cart.checkOut x.web.Dispatcher.dispatch x.web.Chain.doFilter acme.SignIn.check  x.web.Chain.doFilter",
            0.0);

    assertThat(activity.frame).isEqualTo("acme.Stock.level(F.java:7)");
    assertThat(activity.path.entry).isEqualTo("acme.Cart.checkOut(F.java:7)");
  }

  @Test
  void waitsForWorkAreMarked() {
    assertThat(read(Thread.State.WAITING, QUEUE, 0.0).awaitsWork).isTrue();
    String accept =
        "sun.nio.ch.Net.accept sun.nio.ch.NioSocketImpl.accept java.net.ServerSocket.accept";
    assertThat(read(Thread.State.RUNNABLE, accept, 0.0).awaitsWork).isTrue();
    String poll = "sun.nio.ch.EPoll.wait org.apache.kafka.clients.consumer.KafkaConsumer.poll";
    assertThat(read(Thread.State.RUNNABLE, poll, 0.0).awaitsWork).isTrue();
  }
}
