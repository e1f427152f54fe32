package demo.stress;

import static java.util.concurrent.TimeUnit.HOURS;

import demo.Pools;
import java.util.Comparator;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;

/** A pool of two threads on each of the JDK's queues. */
public enum SmallPool {
  LINKED,
  ARRAY,
  DEQUE,
  SYNCHRONOUS,
  PRIORITY,
  TRANSFER,
  SCHEDULED;

  private static final int CAPACITY = 6;

  ThreadPoolExecutor make(String name) {
    ThreadPoolExecutor pool =
        this == SCHEDULED
            ? Pools.scheduled(name, 2)
            : new ThreadPoolExecutor(2, 2, 1, HOURS, queue(), Pools.threads(name));
    Pools.prestart(pool);
    return pool;
  }

  private BlockingQueue<Runnable> queue() {
    switch (this) {
      case LINKED:
        return new LinkedBlockingQueue<>(CAPACITY);
      case ARRAY:
        return new ArrayBlockingQueue<>(CAPACITY);
      case DEQUE:
        return new LinkedBlockingDeque<>(CAPACITY);
      case SYNCHRONOUS:
        return new SynchronousQueue<>();
      case PRIORITY:
        return new PriorityBlockingQueue<>(1, Comparator.comparingInt(task -> 0));
      default:
        return new LinkedTransferQueue<>();
    }
  }
}
