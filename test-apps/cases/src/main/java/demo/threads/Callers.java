package demo.threads;

import demo.Peer;
import demo.Pools;
import demo.Traffic;
import java.io.IOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.stream.IntStream;

/** Calls of another service, which take this long, from threads of several makes. */
public final class Callers {
  private final Peer peer = new Peer();
  private final String name;
  private volatile int callMillis;

  public Callers(String name, int callMillis) throws IOException {
    this.name = name;
    this.callMillis = callMillis;
  }

  public void slowTo(int millis) {
    callMillis = millis;
  }

  private void reserveStock() {
    peer.ask(callMillis);
  }

  public void onCachedPool() {
    tenASecond(Executors.newCachedThreadPool(Pools.threads(name)));
  }

  public void onAThreadEach() {
    ThreadFactory threads = Pools.threads(name);
    tenASecond(task -> threads.newThread(task).start());
  }

  public void onHandMadePool() {
    tenASecond(new HandMadePool(name, 8));
  }

  private void tenASecond(Executor executor) {
    Traffic.every(100, () -> executor.execute(() -> reserveStock()));
  }

  /** One thread that takes each message from a queue and handles it. */
  public void inListener() {
    BlockingQueue<String> messages = new LinkedBlockingQueue<>();
    Traffic.every(200, () -> messages.add("order"));
    Traffic.every(0, name, () -> onMessage(Traffic.unchecked(messages::take)));
  }

  private void onMessage(String message) {
    if (!message.isEmpty()) {
      reserveStock();
    }
  }

  /** Forked tasks, which the pool does not count. */
  public void inParallelStream() {
    Traffic.every(
        1000, name, () -> IntStream.range(0, 16).parallel().forEach(item -> reserveStock()));
  }
}
