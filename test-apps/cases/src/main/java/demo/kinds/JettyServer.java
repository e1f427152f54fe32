package demo.kinds;

import static java.util.Objects.requireNonNull;

import demo.Gate;
import demo.Waits;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;

/**
 * A Jetty with one acceptor and one selector that answers 404. Handlers differ between 9 and 12, so
 * the application's code runs in a request customizer.
 */
public final class JettyServer {
  private static final ThreadLocal<String> USER = new ThreadLocal<>();

  private final AtomicInteger requests = new AtomicInteger();
  private final ServerConnector connector;
  private volatile boolean leaks;
  private volatile boolean isSlow;
  private volatile @Nullable Gate gate;

  public JettyServer(String name) throws Exception {
    QueuedThreadPool pool = new QueuedThreadPool(20, 6);
    pool.setName(name);
    pool.setReservedThreads(2);
    Server server = new Server(pool);
    HttpConfiguration http = new HttpConfiguration();
    http.addCustomizer(
        (HttpConfiguration.Customizer)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {HttpConfiguration.Customizer.class},
                (proxy, method, args) ->
                    method.getName().equals("customize")
                        ? serve(args[0])
                        : method.invoke(this, args)));
    connector = new ServerConnector(server, 1, 1, new HttpConnectionFactory(http));
    connector.setHost("127.0.0.1");
    server.addConnector(connector);
    server.start();
  }

  /** Main ends, and the server goes on. Each request takes a second. */
  public static void main(String[] args) throws Exception {
    JettyServer server = new JettyServer("web");
    server.isSlow = true;
    System.out.println("port " + server.port());
    System.out.println("ready");
  }

  private Object serve(Object request) {
    int number = requests.incrementAndGet();
    if (leaks) {
      USER.set("user-" + number);
    }
    if (isSlow) {
      Waits.sleep(1000);
    }
    Gate closed = gate;
    if (closed != null) {
      closed.run();
    }
    return request;
  }

  public int port() {
    return connector.getLocalPort();
  }

  public void leakUsers() {
    leaks = true;
  }

  /** Returns when one request hangs. */
  public void hang() throws IOException {
    gate = new Gate();
    int before = requests.get();
    Client client = new Client(port(), 404);
    new Thread(() -> client.send(1)).start();
    Waits.until(() -> requests.get() > before);
  }

  public void release() {
    requireNonNull(gate).open();
  }
}
