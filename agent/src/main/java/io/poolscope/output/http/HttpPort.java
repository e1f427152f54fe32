package io.poolscope.output.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.poolscope.log.Log;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A port, with one thread that accepts and one more for each open connection. When all places are
 * taken, the client that has kept the agent waiting longest loses its own, so that idle clients
 * cannot keep a real one out.
 */
public final class HttpPort implements AutoCloseable {
  static final int MAX_CONNECTIONS = 16;
  private static final int BACKLOG = 512;
  private static final int READ_TIMEOUT_MILLIS = 10_000;
  private static final int SWEEP_MILLIS = 1000;
  private static final long MAX_AGE_NANOS = SECONDS.toNanos(60);

  /** How long a client may stall before it can be made to give way. */
  private static final long PATIENCE_NANOS = MILLISECONDS.toNanos(20);

  private static final long SHORTAGE_PAUSE_NANOS = MILLISECONDS.toNanos(100);

  /** With a query and a body, since those have classes of their own. */
  private static final String WARM_UP =
      "GET /health?warm-up=true HTTP/1.1\r\nHost: localhost\r\nContent-Length: 0\r\n\r\n";

  private final ServerSocket server;
  private final InetAddress address;
  private final Semaphore places = new Semaphore(MAX_CONNECTIONS);
  private final Set<Connection> open = ConcurrentHashMap.newKeySet();
  private volatile @Nullable Thread acceptor;

  /** Binds the port. Clients wait until {@link #serve}. */
  public HttpPort(InetAddress address, int port) throws IOException {
    this.address = address;
    server = new ServerSocket();
    try {
      server.bind(new InetSocketAddress(address, port), BACKLOG);
    } catch (IOException | RuntimeException refused) {
      server.close();
      throw refused;
    }
  }

  public boolean isOnLoopback() {
    return address.isLoopbackAddress();
  }

  public String url() {
    String host = address.getHostAddress();
    return "http://"
        + (address instanceof Inet6Address ? "[" + host + "]" : host)
        + ":"
        + server.getLocalPort();
  }

  /** The router is asked for with each request, on that request's thread. */
  public void serve(Supplier<Router> router, ThreadFactory threads) throws IOException {
    Thread thread = threads.newThread(() -> acceptAll(router, threads));
    acceptor = thread;
    try {
      thread.start();
    } catch (OutOfMemoryError noThread) {
      server.close();
      throw noThread;
    }
  }

  /** Asks itself for its health, so that no client is the first to need a class. */
  public void warmUp() throws IOException {
    InetAddress self = address.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : address;
    try (Socket client = new Socket(Proxy.NO_PROXY)) {
      client.connect(new InetSocketAddress(self, server.getLocalPort()), READ_TIMEOUT_MILLIS);
      client.setSoTimeout(READ_TIMEOUT_MILLIS);
      client.getOutputStream().write(WARM_UP.getBytes(UTF_8));
      long unused = client.getInputStream().skip(Long.MAX_VALUE);
    }
  }

  private void acceptAll(Supplier<Router> router, ThreadFactory threads) {
    long pause = 0;
    try {
      while (!server.isClosed()) {
        try {
          LockSupport.parkNanos(pause);
          pause = 0;
          open.stream().filter(each -> each.ageNanos() > MAX_AGE_NANOS).forEach(this::close);
          server.setSoTimeout(open.isEmpty() ? 0 : SWEEP_MILLIS);
          admit(new Connection(server.accept()), router, threads);
        } catch (SocketTimeoutException ignored) {
          // It is time for the sweep above.
        } catch (IOException | VirtualMachineError | BootstrapMethodError shortage) {
          // The host is out of descriptors, threads or heap, which may pass.
          pause = SHORTAGE_PAUSE_NANOS;
        } catch (InterruptedException ignored) {
          // Only a closed port ends the loop: the application may interrupt any thread.
        }
      }
    } finally {
      open.forEach(Connection::close);
    }
  }

  private void admit(Connection connection, Supplier<Router> router, ThreadFactory threads)
      throws InterruptedException {
    boolean placed = false;
    boolean started = false;
    try {
      while (!places.tryAcquire(2, MILLISECONDS)) {
        evictMostStalled();
      }
      placed = true;
      open.add(connection);
      threads.newThread(() -> answer(connection, router)).start();
      started = true;
    } finally {
      if (!started) {
        release(connection, placed);
      }
    }
  }

  private void evictMostStalled() {
    Connection worst = null;
    long longest = PATIENCE_NANOS;
    for (Connection connection : open) {
      long stalled = connection.stalledNanos();
      if (stalled > longest && !connection.socket.isClosed()) {
        worst = connection;
        longest = stalled;
      }
    }
    if (worst != null) {
      worst.close();
    }
  }

  private void answer(Connection connection, Supplier<Router> router) {
    try {
      Socket socket = connection.socket;
      socket.setSoTimeout(READ_TIMEOUT_MILLIS);
      socket.setTcpNoDelay(true);
      Exchange.serve(connection, router.get());
    } catch (IOException gone) {
      Log.debug("A client got no answer: " + gone);
    } catch (VirtualMachineError shortage) {
      connection.abort();
    } finally {
      release(connection, true);
    }
  }

  private void release(Connection connection, boolean placed) {
    try {
      close(connection);
    } finally {
      if (placed) {
        places.release();
      }
    }
  }

  /** One that found no heap to close in is left for the sweep. */
  private void close(Connection connection) {
    connection.close();
    open.remove(connection);
  }

  /** Frees the port, and gives the threads a second to end. */
  @Override
  public void close() throws IOException {
    server.close();
    Thread thread = acceptor;
    try {
      if (thread != null) {
        thread.interrupt();
        thread.join(SWEEP_MILLIS);
      }
      if (places.tryAcquire(MAX_CONNECTIONS, SWEEP_MILLIS, MILLISECONDS)) {
        places.release(MAX_CONNECTIONS);
      }
    } catch (InterruptedException hurried) {
      Thread.currentThread().interrupt();
    }
  }
}
