package demo.load;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import demo.Waits;
import java.util.Random;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;

/** Tasks of 5 to 40 ms that time their own wait and run. */
public final class TimedWork {
  private static final int TASKS = 400;

  private final QueueKind kind;
  private final ThreadPoolExecutor pool;
  private final Stopwatch waits = new Stopwatch(TASKS);
  private final Stopwatch runs = new Stopwatch(TASKS);

  public TimedWork(String name, QueueKind kind) {
    this.kind = kind;
    pool = kind.pool(name);
  }

  public void submit() {
    Random random = new Random(1);
    for (int i = 0; i < TASKS; i++) {
      Job job = new Job(i, random.nextInt(1000), 5 + random.nextInt(36));
      if (kind == QueueKind.SCHEDULED) {
        int delay = random.nextInt(500);
        waits.startIn(i, delay);
        ((ScheduledExecutorService) pool).schedule(job, delay, MILLISECONDS);
      } else {
        submitUntilAccepted(job);
      }
    }
  }

  private void submitUntilAccepted(Job job) {
    while (true) {
      try {
        waits.start(job.index);
        pool.execute(job);
        return;
      } catch (RejectedExecutionException full) {
        Waits.sleep(2);
      }
    }
  }

  public Stopwatch queueWait() {
    Waits.untilCompleted(pool, TASKS);
    return waits;
  }

  public Stopwatch runTime() {
    Waits.untilCompleted(pool, TASKS);
    return runs;
  }

  private final class Job extends Ranked {
    private final int index;
    private final int millis;

    Job(int index, int rank, int millis) {
      super(rank);
      this.index = index;
      this.millis = millis;
    }

    @Override
    public void run() {
      waits.stop(index);
      runs.start(index);
      Waits.sleep(millis);
      runs.stop(index);
    }
  }
}
