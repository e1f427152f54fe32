package demo.suites;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A green suite whose tests run in turn, and leave things behind. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
public class UntidySuite {
  private static final ThreadLocal<String> CURRENT_USER = new ThreadLocal<>();
  private static final BlockingQueue<Runnable> EVENTS = new LinkedBlockingQueue<>();
  private static final ExecutorService WEB = Receipts.daemons("web");
  private static final List<ExecutorService> FORGOTTEN = new ArrayList<>();

  @Test
  @Order(1)
  void startsADispatcher() throws InterruptedException {
    Receipts.daemons("events")
        .submit(
            () -> {
              while (true) {
                EVENTS.take().run();
              }
            });
    dispatch(() -> {});
  }

  @Test
  void usesTheDispatcher() throws InterruptedException {
    dispatch(Receipts::warmUp);
  }

  private static void dispatch(Runnable event) throws InterruptedException {
    CountDownLatch handled = new CountDownLatch(1);
    EVENTS.add(event);
    EVENTS.add(handled::countDown);
    handled.await();
  }

  @Test
  void assertsOnAWorker() throws InterruptedException {
    ExecutorService pool = Receipts.daemons("asserting");
    pool.execute(() -> assertEquals(1, 2));
    end(pool);
  }

  @Test
  void assertsOnAThread() throws InterruptedException {
    Thread thread =
        new Thread(
            () -> {
              throw new AssertionError();
            },
            "plain");
    thread.start();
    thread.join();
  }

  @Test
  void assertsIntoItsOwnHandler() throws InterruptedException {
    ExecutorService pool =
        Executors.newFixedThreadPool(
            1,
            work -> {
              Thread thread = new Thread(work, "handled");
              thread.setUncaughtExceptionHandler((dead, thrown) -> {});
              return thread;
            });
    pool.execute(() -> assertEquals(3, 4));
    end(pool);
  }

  @Test
  void forgetsItsPools() {
    for (int i = 0; i < 15; i++) {
      FORGOTTEN.add(Executors.newFixedThreadPool(1, work -> new Thread(work, "forgotten")));
      Receipts.done(FORGOTTEN.get(i).submit(() -> {}));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ann", "bob", "cy", "di", "ed"})
  void leavesItsUser(String user) {
    Receipts.done(WEB.submit(() -> CURRENT_USER.set(user)));
  }

  @Test
  void schedulesWhatDies() throws InterruptedException {
    ScheduledExecutorService timer = Executors.newScheduledThreadPool(1);
    AtomicInteger runs = new AtomicInteger();
    Runnable beat =
        () -> {
          if (runs.incrementAndGet() == 3) {
            throw new NoSuchElementException();
          }
        };
    Receipts.done(timer.scheduleAtFixedRate(beat, 0, 1, TimeUnit.MILLISECONDS));
    end(timer);
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void submitsWhatIsDropped() throws InterruptedException {
    ExecutorService pool =
        new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            new ThreadPoolExecutor.DiscardPolicy());
    Semaphore gate = new Semaphore(0);
    pool.execute(gate::acquireUninterruptibly);
    pool.submit(() -> {});
    gate.release();
    end(pool);
  }

  private static void end(ExecutorService pool) throws InterruptedException {
    pool.shutdown();
    pool.awaitTermination(1, TimeUnit.MINUTES);
  }
}
