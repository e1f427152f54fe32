package demo.libraries;

import com.conversantmedia.util.concurrent.DisruptorBlockingQueue;
import demo.Peer;
import demo.Pools;
import demo.Traffic;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeExecutor;
import dev.failsafe.RateLimiter;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.sql.DataSource;
import jodd.http.HttpRequest;
import net.rubyeye.xmemcached.MemcachedClient;
import net.rubyeye.xmemcached.XMemcachedClientBuilder;
import net.rubyeye.xmemcached.exception.MemcachedException;
import org.cache2k.Cache;
import org.cache2k.Cache2kBuilder;
import org.vibur.dbcp.ViburDBCPDataSource;
import org.zeroturnaround.exec.ProcessExecutor;

/** Waits of this length in libraries that the agent has no row for. Keep them out of its table. */
public final class UnlistedLibraries {
  private final ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final Peer peer = new Peer();
  private final String name;
  private final int millis;

  public UnlistedLibraries(String name, int millis) throws IOException {
    this.name = name;
    this.millis = millis;
  }

  /** An export in another pool calls out while it holds a connection. */
  public void vibur() {
    ViburDBCPDataSource database = new ViburDBCPDataSource();
    database.setJdbcUrl("jdbc:hsqldb:mem:" + name);
    database.setUsername("sa");
    database.setPassword("");
    database.setPoolInitialSize(2);
    database.setPoolMaxSize(2);
    database.setConnectionTimeoutInMs(600_000);
    database.start();
    Traffic.serve(name + "-export", 4, () -> export(database));
    Traffic.serve(name, 3, () -> loadCart(database));
  }

  private int export(DataSource database) throws SQLException {
    try (Connection connection = database.getConnection()) {
      connection.setAutoCommit(false);
      return peer.ask(millis);
    }
  }

  private static boolean loadCart(DataSource database) throws SQLException {
    try (Connection connection = database.getConnection()) {
      return connection.isValid(1);
    }
  }

  public void failsafe() {
    FailsafeExecutor<Object> limited =
        Failsafe.with(
            RateLimiter.smoothBuilder(Duration.ofMillis(millis))
                .withMaxWaitTime(Duration.ofMinutes(10))
                .build());
    Traffic.serve(name, 3, () -> notifyCustomer(limited));
  }

  private static String notifyCustomer(FailsafeExecutor<Object> limited) {
    return limited.get(() -> "sent");
  }

  /** The cache's loader calls out through Jodd's client. */
  public void cache2k() throws IOException {
    String url = SlowHttp.start(path -> millis, "7");
    Cache<String, String> rates =
        Cache2kBuilder.of(String.class, String.class)
            .expireAfterWrite(0, TimeUnit.MILLISECONDS)
            .loader(currency -> fetchRate(url))
            .build();
    Traffic.serve(name, 4, () -> convertPrice(rates));
  }

  private static String fetchRate(String url) {
    return HttpRequest.get(url).send().bodyText();
  }

  private static int convertPrice(Cache<String, String> rates) {
    return rates.get("EUR").length();
  }

  public void ztExec() {
    ExecutorService pool = Pools.fixed(name, 1);
    Traffic.every(400, () -> pool.submit(this::makeThumbnail));
  }

  private int makeThumbnail() throws IOException, InterruptedException, TimeoutException {
    return new ProcessExecutor("sleep", String.valueOf(millis / 1000.0))
        .timeout(1, TimeUnit.MINUTES)
        .execute()
        .getExitValue();
  }

  /** The server never answers, so a call takes as long as its timeout. */
  public void xmemcached() throws IOException {
    MemcachedClient client =
        new XMemcachedClientBuilder("127.0.0.1:" + silent.getLocalPort()).build();
    // Either of these would close the connection, and calls would then really fail.
    client.setTimeoutExceptionThreshold(Integer.MAX_VALUE);
    client.setEnableHeartBeat(false);
    Traffic.serve(name, 3, () -> readSession(client));
  }

  private Object readSession(MemcachedClient client)
      throws InterruptedException, MemcachedException {
    try {
      return client.get("session", millis);
    } catch (TimeoutException miss) {
      return "none";
    }
  }

  public void conversant() {
    BlockingQueue<String> events = new DisruptorBlockingQueue<>(4);
    Traffic.every(0, name + "-indexer", () -> index(events));
    Traffic.serve(name, 2, () -> publish(events));
  }

  private void index(BlockingQueue<String> events) {
    Traffic.unchecked(events::take);
    peer.ask(millis);
  }

  private static boolean publish(BlockingQueue<String> events) throws InterruptedException {
    events.put("changed");
    return true;
  }
}
