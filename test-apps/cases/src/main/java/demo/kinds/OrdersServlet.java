package demo.kinds;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;

/** A web application whose classes get everywhere: pool, tasks, exceptions and context. */
public final class OrdersServlet extends HttpServlet {
  private static final ThreadLocal<Session> SESSION = new ThreadLocal<>();
  private static final ThreadLocal<String> USER = new ThreadLocal<>();

  private final AtomicInteger requests = new AtomicInteger();
  private final ExecutorService pool =
      Executors.newFixedThreadPool(1, worker -> new Thread(worker, "orders-1"));

  @Override
  public void init() {
    System.out.println("ready");
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response) {
    // A value of the application's own class would pin its loader with no agent to blame.
    USER.set("user-" + requests.incrementAndGet());
    pool.execute(() -> SESSION.set(new Session()));
    pool.submit(OrdersServlet::reserve);
  }

  private static void reserve() {
    throw new OutOfStock();
  }

  @Override
  public void destroy() {
    pool.shutdown();
    try {
      pool.awaitTermination(60, SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static final class Session {}

  private static final class OutOfStock extends RuntimeException {}
}
