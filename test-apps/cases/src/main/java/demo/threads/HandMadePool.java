package demo.threads;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;

/** A pool that uses nothing of java.util.concurrent, as in a framework that nobody has listed. */
final class HandMadePool implements Executor {
  private final Deque<Runnable> tasks = new ArrayDeque<>();

  HandMadePool(String name, int threads) {
    for (int i = 1; i <= threads; i++) {
      new Hand(name + "-" + i).start();
    }
  }

  @Override
  public synchronized void execute(Runnable task) {
    tasks.add(task);
    notifyAll();
  }

  private synchronized Runnable obtain() throws InterruptedException {
    while (tasks.isEmpty()) {
      wait();
    }
    return tasks.remove();
  }

  private final class Hand extends Thread {
    Hand(String name) {
      super(name);
    }

    @Override
    public void run() {
      try {
        while (true) {
          obtain().run();
        }
      } catch (InterruptedException stopped) {
        interrupt();
      }
    }
  }
}
