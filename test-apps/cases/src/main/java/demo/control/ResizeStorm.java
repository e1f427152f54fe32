package demo.control;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import demo.Pools;
import demo.Waits;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/**
 * Resizes a queue through its MBean while five threads use it in every way. Each resize sets off a
 * burst of one of them, so that they race with it and cost nothing in between.
 */
public final class ResizeStorm {
  private static final int MAX_CAPACITY = 24;
  private static final int BURST = 8;

  private final Line line;
  private final BlockingQueue<Runnable> queue;
  private final ThreadPoolExecutor pool;
  private final Field bound;
  private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
  private final ObjectName bean;
  private final AtomicLong accepted = new AtomicLong();
  private final AtomicLong finished = new AtomicLong();
  private final AtomicLong duplicated = new AtomicLong();
  private final AtomicLong overfull = new AtomicLong();
  private final Semaphore bursts = new Semaphore(0, true);
  private long waited;
  private volatile boolean over;

  /** It reads the real capacity, so java.util.concurrent must be open. */
  public ResizeStorm(String name, Line line) throws Exception {
    this.line = line;
    queue = line.of(MAX_CAPACITY);
    bound = queue.getClass().getDeclaredField(line == Line.ARRAY ? "items" : "capacity");
    bound.setAccessible(true);
    bean = new ObjectName("io.poolscope:type=Pool,name=" + name);
    pool = Pools.fixed(name, 2, queue);
    Pools.prestart(pool);
  }

  private final class Task implements Runnable {
    private final AtomicBoolean done = new AtomicBoolean();

    void finish() {
      (done.getAndSet(true) ? duplicated : finished).incrementAndGet();
    }

    @Override
    public void run() {
      finish();
      if (finished.get() % (4 * BURST) == 0) {
        pause();
      }
    }
  }

  /** It never returns if a producer is stranded, or a capacity is never reached. */
  public String run(int resizes, long seed) throws Exception {
    Waits.until(() -> server.isRegistered(bean));
    List<FutureTask<Void>> users = new ArrayList<>();
    users.add(repeat(this::execute));
    users.add(repeat(this::put));
    users.add(repeat(this::put));
    users.add(repeat(() -> queue.offer(new Task(), 300, MICROSECONDS)));
    users.add(repeat(this::takeOut));
    Random random = new Random(seed);
    for (int i = 0; i < resizes; i++) {
      bursts.release();
      resize(1 + random.nextInt(MAX_CAPACITY), i % 100 == 0);
    }
    over = true;
    bursts.release(users.size());
    for (FutureTask<Void> user : users) {
      user.get();
    }
    pool.shutdown();
    Waits.until(pool::isTerminated);
    long lost = accepted.get() - finished.get();
    return "lost=" + lost + " duplicated=" + duplicated + " overfull=" + overfull;
  }

  public long tasks() {
    return accepted.get();
  }

  /** How many shrinks found more tasks than they had room for. */
  public long waited() {
    return waited;
  }

  private void resize(int capacity, boolean compareWithBean) throws Exception {
    server.invoke(
        bean, "forceResize", new Object[] {2, 2, capacity}, new String[] {"int", "int", "int"});
    waited += capacity() == capacity ? 0 : 1;
    while (capacity() != capacity) {
      pause();
    }
    overfull.addAndGet(queue.size() > capacity ? 1 : 0);
    // The bean may lag behind the end of a shrink for a moment, but never shows too little.
    for (int shown = 0; compareWithBean && shown != capacity; Waits.sleep(1)) {
      shown = (Integer) server.getAttribute(bean, "QueueCapacity");
      overfull.addAndGet(shown < capacity ? 1 : 0);
    }
  }

  private int capacity() throws IllegalAccessException {
    return line == Line.ARRAY ? ((Object[]) bound.get(queue)).length : bound.getInt(queue);
  }

  private boolean execute() {
    try {
      pool.execute(new Task());
      return true;
    } catch (RejectedExecutionException full) {
      return false;
    }
  }

  private boolean put() throws InterruptedException {
    queue.put(new Task());
    return true;
  }

  private boolean takeOut() {
    List<Runnable> taken = new ArrayList<>();
    queue.drainTo(taken, 3);
    Runnable head = queue.peek();
    if (head != null && queue.remove(head)) {
      taken.add(head);
    }
    taken.forEach(task -> ((Task) task).finish());
    return false;
  }

  /** The step says whether it has added a task. */
  private FutureTask<Void> repeat(Callable<Boolean> step) {
    FutureTask<Void> user =
        new FutureTask<>(
            () -> {
              for (int steps = 0; !over; steps++) {
                if (steps % BURST == 0) {
                  bursts.acquire();
                }
                accepted.addAndGet(step.call() ? 1 : 0);
                // LinkedBlockingQueue reads its two numbers without a lock, so they may not fit.
                overfull.addAndGet(line != Line.LINKED && queue.remainingCapacity() < 0 ? 1 : 0);
              }
              return null;
            });
    new Thread(user).start();
    return user;
  }

  private static void pause() {
    LockSupport.parkNanos(1_000_000);
  }
}
