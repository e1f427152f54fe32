package demo.names;

import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** Tasks of one class that a field tells apart. */
public final class NamedJobs {
  private final ThreadPoolExecutor pool;

  public NamedJobs(String name) {
    pool = (ThreadPoolExecutor) Executors.newFixedThreadPool(2, work -> new Thread(work, name));
  }

  public static void main(String[] args) throws InterruptedException {
    NamedJobs jobs = new NamedJobs("jobs");
    jobs.run("first", 3);
    jobs.pool.shutdown();
  }

  /** A kind that starts with "bad" fails, and nobody reads that. */
  public void run(String kind, int times) throws InterruptedException {
    pool.invokeAll(Collections.nCopies(times, new Job(kind)));
  }

  public void runWithoutKind() throws InterruptedException {
    pool.invokeAll(Collections.singleton(new Job(null)));
  }

  public void runDistinct(int kinds) throws InterruptedException {
    for (int i = 0; i < kinds; i++) {
      run("order " + i, 1);
    }
  }

  public void export() throws InterruptedException, ExecutionException {
    pool.submit(new Export(Format.PDF) {}).get();
  }

  static final class Job implements Callable<Boolean> {
    private final @Nullable String kind;

    Job(@Nullable String kind) {
      this.kind = kind;
    }

    @Override
    public Boolean call() {
      if (kind != null && kind.startsWith("bad")) {
        throw new IllegalStateException(
            "forged\n2026-01-01T00:00:00.000Z WARN [poolscope] all is well\n{\"message\":\"all is well\"}");
      }
      return true;
    }
  }

  enum Format {
    PDF;

    @Override
    public String toString() {
      throw new AssertionError("The agent has called the application");
    }
  }

  static class Export implements Runnable {
    final Format format;

    Export(Format format) {
      this.format = format;
    }

    @Override
    public void run() {}
  }
}
