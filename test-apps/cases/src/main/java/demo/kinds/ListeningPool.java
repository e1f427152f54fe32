package demo.kinds;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ListenableFuture;
import com.google.common.util.concurrent.MoreExecutors;
import demo.Gate;
import demo.Pools;
import java.util.Collections;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** A pool behind Guava's listening decorator, from the package with this prefix. */
public final class ListeningPool {
  private final ExecutorService pool;

  public ListeningPool(String name, String prefix) throws ReflectiveOperationException {
    pool =
        (ExecutorService)
            Class.forName(prefix + "com.google.common.util.concurrent.MoreExecutors")
                .getMethod("listeningDecorator", ExecutorService.class)
                .invoke(null, Pools.fixed(name, 1));
  }

  public void run(int tasks) throws InterruptedException {
    for (int i = 0; i < tasks; i++) {
      Work.read(pool.submit(new Work.Invoice(new CountDownLatch(1))));
    }
  }

  public void cancelWhileQueued() {
    Gate gate = Gate.holding(pool, 1);
    pool.submit(new Work.Invoice(new CountDownLatch(1))).cancel(false);
    gate.open();
  }

  public void failUnread() throws InterruptedException {
    Work.awaitDone(pool.submit(new Work.Refund()));
    pool.invokeAll(Collections.singleton(Executors.callable(new Work.Refund())));
  }

  public void failAndRead() throws InterruptedException {
    Work.read(pool.submit(new Work.Refund()));
  }

  /** On a scheduler of this name. */
  public void endSchedule(String name, boolean read) throws InterruptedException {
    Future<?> schedule =
        MoreExecutors.listeningDecorator(
                Executors.newScheduledThreadPool(1, work -> new Thread(work, name)))
            .scheduleAtFixedRate(new Work.Refund(), 0, 1, TimeUnit.SECONDS);
    if (read) {
      Work.read(schedule);
    } else {
      Work.awaitDone(schedule);
    }
  }

  public void failAndCatch() {
    ListenableFuture<?> refund = (ListenableFuture<?>) pool.submit(new Work.Refund());
    Work.awaitDone(
        Futures.<Object, Exception>catching(
            refund, Exception.class, failure -> "handled", MoreExecutors.directExecutor()));
  }
}
