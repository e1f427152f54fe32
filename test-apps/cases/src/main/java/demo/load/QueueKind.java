package demo.load;

import static java.util.concurrent.TimeUnit.HOURS;

import demo.Pools;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;

/** A pool of up to four threads on each of the JDK's queues. Core threads start at once. */
public enum QueueKind {
  LINKED,
  ARRAY,
  SYNCHRONOUS,
  PRIORITY,
  SCHEDULED;

  ThreadPoolExecutor pool(String name) {
    ThreadPoolExecutor pool = unstarted(name);
    Pools.prestart(pool);
    return pool;
  }

  private ThreadPoolExecutor unstarted(String name) {
    switch (this) {
      case LINKED:
        return Pools.fixed(name, 4);
      case ARRAY:
        return Pools.fixed(name, 4, new ArrayBlockingQueue<>(20_000));
      case SYNCHRONOUS:
        return new ThreadPoolExecutor(
            2, 4, 1, HOURS, new SynchronousQueue<>(), Pools.threads(name));
      case PRIORITY:
        return Pools.fixed(name, 4, new PriorityBlockingQueue<>());
      default:
        return Pools.scheduled(name, 4);
    }
  }
}
