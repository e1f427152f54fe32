package demo.threads;

import demo.Peer;
import demo.Traffic;
import demo.kinds.ThreadPerTask;
import java.io.IOException;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;

/** Work on virtual threads of several makes, which calls another service for this long. */
public final class VirtualCallers {
  private final Peer peer = new Peer();
  private final String name;
  private final int callMillis;

  public VirtualCallers(String name, int callMillis) throws IOException {
    this.name = name;
    this.callMillis = callMillis;
  }

  private void onOrder() {
    peer.ask(callMillis);
  }

  /** Twenty tasks a second. */
  public void behindSemaphore(int permits) throws ReflectiveOperationException {
    Executor executor = new ThreadPerTask(name).executor();
    Semaphore limit = new Semaphore(permits);
    Traffic.every(50, () -> executor.execute(() -> withPermit(limit)));
  }

  /** All at once, and then no more. */
  public void batchBehindSemaphore(int tasks) throws ReflectiveOperationException {
    ThreadFactory threads = ThreadPerTask.virtualThreads(name);
    Semaphore limit = new Semaphore(2);
    for (int i = 0; i < tasks; i++) {
      threads.newThread(() -> withPermit(limit)).start();
    }
  }

  private void withPermit(Semaphore limit) {
    limit.acquireUninterruptibly();
    try {
      onOrder();
    } finally {
      limit.release();
    }
  }

  public void inOneUnnamedThread() throws ReflectiveOperationException {
    ThreadPerTask.virtualThreads("").newThread(new Order()).start();
  }

  /** Nearly always in the call, with the same stack each time. */
  public void inLoop() throws ReflectiveOperationException {
    ThreadPerTask.virtualThreads(name)
        .newThread(
            () -> {
              while (true) {
                onOrder();
              }
            })
        .start();
  }

  /** A carrier is held by a class initializer, which pins on every JDK. */
  public void inInitializer() throws ReflectiveOperationException {
    ThreadFactory threads = ThreadPerTask.virtualThreads(name);
    threads.newThread(() -> System.out.println(Rates.TODAY)).start();
    Traffic.every(200, () -> threads.newThread(this::onOrder).start());
  }

  private final class Order implements Runnable {
    @Override
    public void run() {
      onOrder();
    }
  }

  private static final class Rates {
    static final int TODAY = Traffic.unchecked(Peer::new).ask(Peer.NEVER);
  }
}
