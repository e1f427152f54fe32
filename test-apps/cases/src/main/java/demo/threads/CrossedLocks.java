package demo.threads;

import demo.Pools;
import demo.Traffic;
import demo.Waits;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Two threads that each take two locks, in opposite order or in the same. */
public final class CrossedLocks {
  private final String name;
  private final boolean crossed;

  public CrossedLocks(String name, boolean crossed) {
    this.name = name;
    this.crossed = crossed;
  }

  public void monitors() {
    AtomicInteger made = new AtomicInteger();
    onMonitors(task -> Traffic.every(1000, name + "-" + made.incrementAndGet(), task));
  }

  public void monitorsInWorkers() {
    onMonitors(Pools.fixed(name, 2));
  }

  private void onMonitors(Executor threads) {
    Object accounts = new Object();
    Object ledger = new Object();
    CountDownLatch holding = new CountDownLatch(crossed ? 2 : 0);
    threads.execute(() -> debit(accounts, ledger, holding));
    threads.execute(
        () -> credit(crossed ? ledger : accounts, crossed ? accounts : ledger, holding));
  }

  private static void debit(Object first, Object second, CountDownLatch holding) {
    synchronized (first) {
      meet(holding);
      synchronized (second) {
        Waits.sleep(1);
      }
    }
  }

  private static void credit(Object first, Object second, CountDownLatch holding) {
    synchronized (first) {
      meet(holding);
      synchronized (second) {
        Waits.sleep(2);
      }
    }
  }

  public void reentrantLocks() {
    Lock accounts = new ReentrantLock();
    Lock ledger = new ReentrantLock();
    CountDownLatch holding = new CountDownLatch(2);
    Traffic.every(1000, name + "-1", () -> transfer(accounts, ledger, holding));
    Traffic.every(1000, name + "-2", () -> transfer(ledger, accounts, holding));
  }

  private static void transfer(Lock first, Lock second, CountDownLatch holding) {
    first.lock();
    try {
      meet(holding);
      second.lock();
      try {
        Waits.sleep(1);
      } finally {
        second.unlock();
      }
    } finally {
      first.unlock();
    }
  }

  static void meet(CountDownLatch both) {
    both.countDown();
    Waits.until(both);
  }
}
