package demo.harm;

import static java.util.Comparator.comparingInt;
import static java.util.concurrent.TimeUnit.HOURS;

import demo.Gate;
import demo.Pools;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;

/** A pool with a held worker, from whose queue the application takes tasks behind its back. */
final class RaidedQueue {
  enum Kind {
    LINKED,
    ARRAY,
    PRIORITY,
    SCHEDULED
  }

  /** The last two take every second task, so that the head stays and the gaps are in the middle. */
  enum Way {
    CLEAR,
    DRAIN,
    REMOVE,
    ITERATOR
  }

  /** What follows the raid. */
  enum Then {
    /** Nothing, so that no hook fires. */
    BUSY,
    /** The worker runs what is left, and waits. */
    IDLE,
    /** New tasks bring the queue back to its size, so that the size gives nothing away. */
    REFILLED
  }

  private static final int QUEUED = 20;

  final String name;
  private final Way way;
  private final Then then;
  private final ThreadPoolExecutor pool;
  private final Gate gate;
  private final List<WeakReference<Object>> taken = new ArrayList<>();

  /** The application's own tasks, which a future in the queue may wrap. */
  private final List<WeakReference<Parcel>> parcels = new ArrayList<>();

  private int submitted = 1;

  RaidedQueue(String prefix, Kind kind, Way way, Then then) {
    name = prefix + "-" + kind + "-" + way + "-" + then;
    this.way = way;
    this.then = then;
    pool = newPool(name, kind);
    gate = Gate.holding(pool, 1);
    fill();
  }

  void raid() {
    BlockingQueue<Runnable> queue = pool.getQueue();
    // In the order of submission, also in a heap, since no task has to go before an earlier one.
    List<Runnable> before = new ArrayList<>(queue);
    takeOut(queue, before);
    for (int i = 0; i < QUEUED; i++) {
      if (!queue.contains(before.get(i))) {
        taken.add(new WeakReference<>(before.get(i)));
        taken.add(new WeakReference<>(parcels.get(i).get()));
      }
    }
    if (taken.isEmpty()) {
      throw new IllegalStateException("no task has left " + name);
    }
    if (then == Then.IDLE) {
      gate.open();
    } else if (then == Then.REFILLED) {
      fill();
    }
  }

  /** Call it after a collection. */
  boolean isAnyTakenTaskHeld() {
    return taken.stream().anyMatch(task -> task.get() != null);
  }

  int submitted() {
    return submitted;
  }

  private void takeOut(BlockingQueue<Runnable> queue, List<Runnable> tasks) {
    switch (way) {
      case CLEAR:
        queue.clear();
        break;
      case DRAIN:
        queue.drainTo(new ArrayList<>());
        break;
      case REMOVE:
        for (int i = 1; i < QUEUED; i += 2) {
          queue.remove(tasks.get(i));
        }
        break;
      case ITERATOR:
        for (Iterator<Runnable> each = queue.iterator(); each.hasNext(); ) {
          if (tasks.indexOf(each.next()) % 2 == 1) {
            each.remove();
          }
        }
        break;
    }
  }

  private void fill() {
    while (pool.getQueue().size() < QUEUED) {
      Parcel parcel = new Parcel();
      parcels.add(new WeakReference<>(parcel));
      submitted++;
      // A scheduler's drainTo takes only the tasks that are due.
      if (pool instanceof ScheduledExecutorService && way != Way.DRAIN) {
        ((ScheduledExecutorService) pool).schedule(parcel, 1, HOURS);
      } else if (submitted % 3 == 0) {
        pool.submit(parcel);
      } else {
        pool.execute(parcel);
      }
    }
  }

  private static ThreadPoolExecutor newPool(String name, Kind kind) {
    switch (kind) {
      case LINKED:
        return Pools.fixed(name, 1);
      case ARRAY:
        return Pools.fixed(name, 1, new ArrayBlockingQueue<>(2 * QUEUED));
      case PRIORITY:
        return Pools.fixed(name, 1, new PriorityBlockingQueue<>(QUEUED, comparingInt(unused -> 0)));
      default:
        return Pools.scheduled(name, 1);
    }
  }

  private static final class Parcel implements Runnable {
    @Override
    public void run() {}
  }
}
