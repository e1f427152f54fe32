package demo.load;

import demo.Waits;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.LongAdder;

/** Four threads submit empty tasks as fast as they can, and count what becomes of them. */
public final class Flood {
  private static final int PRODUCERS = 4;
  private static final int LONGEST_QUEUE = 20_000;

  private final ThreadPoolExecutor pool;
  private final LongAdder ran = new LongAdder();
  private final LongAdder rejected = new LongAdder();

  public Flood(String name, QueueKind kind) {
    pool = kind.pool(name);
    pool.setRejectedExecutionHandler((task, refuser) -> rejected.increment());
  }

  /** Returns how many of them ran. The others were rejected. */
  public long run(int tasks) throws InterruptedException {
    List<Thread> producers = new ArrayList<>();
    for (int i = 0; i < PRODUCERS; i++) {
      producers.add(new Thread(() -> produce(tasks / PRODUCERS)));
    }
    producers.forEach(Thread::start);
    for (Thread producer : producers) {
      producer.join();
    }
    Waits.untilCompleted(pool, tasks - rejected.sum());
    return ran.sum();
  }

  private void produce(int tasks) {
    for (int i = 0; i < tasks; i++) {
      pool.execute(new Drop(i));
      if (i % 1000 == 0) {
        Waits.until(() -> pool.getQueue().size() < LONGEST_QUEUE);
      }
    }
  }

  private final class Drop extends Ranked {
    Drop(int index) {
      super(index % 7);
    }

    @Override
    public void run() {
      ran.increment();
    }
  }
}
