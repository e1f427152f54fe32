package demo.roots;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import demo.Peer;
import demo.Pools;
import demo.Traffic;
import java.io.IOException;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;

/** Requests that wait for other threads, which at the root wait this long for another service. */
public final class Intermediaries {
  private final Peer peer = new Peer();
  private final Object stock = new Object();
  private final Lock ledger = new ReentrantLock(true);
  private final String name;
  private final int millis;

  public Intermediaries(String name, int millis) throws IOException {
    this.name = name;
    this.millis = millis;
  }

  public int port() {
    return peer.port();
  }

  private int askWarehouse() {
    return peer.ask(millis);
  }

  public void direct() {
    Traffic.serve(name, 2, this::askWarehouse);
  }

  /** The holder of the workers' lock waits for a second one. */
  public void behindTwoLocks() {
    // While one rests, the other is in line.
    Traffic.every(100, name + "-auditor-1", this::audit);
    Traffic.every(100, name + "-auditor-2", this::audit);
    Traffic.serve(name, 4, this::reserve);
  }

  private void audit() {
    ledger.lock();
    try {
      askWarehouse();
    } finally {
      ledger.unlock();
    }
  }

  private boolean reserve() {
    synchronized (stock) {
      ledger.lock();
      try {
        return true;
      } finally {
        ledger.unlock();
      }
    }
  }

  /**
   * Each four requests ask for a new item. With one item, a moment of hits would drain the queue.
   */
  public void behindACache() {
    LoadingCache<Integer, Integer> prices =
        CacheBuilder.newBuilder().maximumSize(100).build(CacheLoader.from(this::askWarehouse));
    AtomicInteger requests = new AtomicInteger();
    Traffic.serve(name, 4, () -> price(prices, requests.getAndIncrement() / 4));
  }

  private static int price(LoadingCache<Integer, Integer> prices, int item)
      throws ExecutionException {
    return prices.get(item);
  }

  public void behindASemaphore() {
    Semaphore permits = new Semaphore(1);
    Traffic.serve(name, 4, () -> askWithPermit(permits));
  }

  private int askWithPermit(Semaphore permits) throws InterruptedException {
    permits.acquire();
    try {
      return askWarehouse();
    } finally {
      permits.release();
    }
  }

  public void behindAFullQueue() {
    Outbox outbox = new Outbox();
    Thread sender = new Thread(outbox, name + "-sender");
    sender.setDaemon(true);
    sender.start();
    Traffic.serve(name, 2, outbox::post);
  }

  private final class Outbox implements Runnable {
    private final BlockingQueue<String> letters = new ArrayBlockingQueue<>(4);

    boolean post() throws InterruptedException {
      letters.put("letter");
      return true;
    }

    @Override
    public void run() {
      while (true) {
        Traffic.unchecked(letters::take);
        askWarehouse();
      }
    }
  }

  /** The other pool has room, so the awaited task is never in a queue. */
  public void behindAnotherPool() {
    ExecutorService other = Pools.fixed(name + "-calls", 8);
    Traffic.serve(name, 2, () -> askLater(other).join());
  }

  private CompletableFuture<Integer> askLater(ExecutorService pool) {
    return CompletableFuture.supplyAsync(this::askWarehouse, pool);
  }

  public void inParallelStreams() {
    Traffic.serve(name, 2, this::checkBasket);
  }

  private int checkBasket() {
    return IntStream.range(0, 4).parallel().map(item -> millis == 0 ? item : askWarehouse()).sum();
  }
}
