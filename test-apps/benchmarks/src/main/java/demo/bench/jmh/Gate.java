package demo.bench.jmh;

/**
 * A task that holds its worker until it is opened. Both sides yield instead of parking, because one
 * wake-up costs as much as hundreds of empty tasks.
 */
final class Gate implements Runnable {
  private volatile boolean reached;
  private volatile boolean open;

  @Override
  public void run() {
    reached = true;
    while (!open) {
      pause();
    }
  }

  void awaitWorker() {
    while (!reached) {
      pause();
    }
  }

  void open() {
    open = true;
  }

  // A plain spin would starve the other side whenever the two share a core.
  @SuppressWarnings("ThreadPriorityCheck")
  private static void pause() {
    Thread.yield();
  }
}
