package demo.doctor;

import demo.Pools;
import demo.Waits;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.Selector;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;

/** Tasks that never end: some are stuck, and some are meant to run for the life of the process. */
public final class LongTasks {
  /** Never accepts, so that a client connects and then hears nothing. */
  private final ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());

  private volatile boolean spinning = true;

  public LongTasks() throws IOException {}

  public void readWithoutTimeout(String name) {
    Pools.fixed(name, 2).submit(this::fetchQuote);
  }

  private int fetchQuote() throws IOException {
    try (Socket socket = new Socket(silent.getInetAddress(), silent.getLocalPort())) {
      return socket.getInputStream().read();
    }
  }

  /** Nine quick runs of one type, and a tenth that never ends. */
  public void busyLoop(String name) {
    ExecutorService pool = Pools.fixed(name, 1);
    for (int i = 0; i < 10; i++) {
      boolean converges = i < 9;
      pool.execute(() -> solve(converges));
    }
  }

  private void solve(boolean converges) {
    while (spinning && !converges) {
      // Each round reads the flag.
    }
  }

  public void stopSpinning() {
    spinning = false;
  }

  /** Returns once the worker sleeps, so that no stack sample can find it doing anything else. */
  public void oneLongSleep(String name) {
    CompletableFuture<Thread> worker = new CompletableFuture<>();
    Pools.fixed(name, 1)
        .execute(
            () -> {
              worker.complete(Thread.currentThread());
              Waits.sleep(Long.MAX_VALUE);
            });
    Waits.until(() -> worker.join().getState() == Thread.State.TIMED_WAITING);
  }

  public void lifelongLoops(String name) {
    ExecutorService pool = Pools.fixed(name, 4);
    pool.submit(() -> new ServerSocket(0, 1, InetAddress.getLoopbackAddress()).accept());
    pool.submit(() -> Selector.open().select());
    pool.submit(() -> new LinkedBlockingQueue<String>().take());
    pool.execute(() -> Waits.until(() -> !spinning));
  }
}
