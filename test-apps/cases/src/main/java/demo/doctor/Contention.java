package demo.doctor;

import demo.Pools;
import demo.Traffic;
import demo.Waits;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Workers that all need one lock, whose holder is slow. */
public final class Contention {
  private final Lock lock = new ReentrantLock();

  public Contention() {}

  public void onMonitor(String name, int threads) {
    ExecutorService pool = Pools.fixed(name, threads);
    Traffic.every(50, () -> pool.execute(this::reserveStock));
  }

  private synchronized void reserveStock() {
    Waits.sleep(200);
  }

  public void onReentrantLock(String name, int threads) {
    ExecutorService pool = Pools.fixed(name, threads);
    Traffic.every(50, () -> pool.execute(this::postEntry));
  }

  private void postEntry() {
    lock.lock();
    try {
      Waits.sleep(200);
    } finally {
      lock.unlock();
    }
  }
}
