package demo.quiet;

import demo.Pools;
import demo.Waits;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;

/** Work that takes long and is as it should be. */
public final class SlowAndSteady {
  private final List<ExecutorService> stages = new ArrayList<>();
  private final String name;

  public SlowAndSteady(String name) {
    this.name = name;
  }

  /** Four modules of 40 s for two threads, in steps of this length. */
  public void build(int stepMillis) {
    ExecutorService pool = Pools.fixed(name, 2);
    for (int module = 0; module < 4; module++) {
      pool.execute(() -> compile(stepMillis));
    }
  }

  private static void compile(int stepMillis) {
    for (int done = 0; done < 40_000; done += stepMillis) {
      Waits.sleep(stepMillis);
    }
  }

  /** Twelve named pools from one builder, of which most never get a task. */
  public void startUp() {
    for (int stage = 0; stage < 12; stage++) {
      stages.add(Pools.fixed(name + "-" + (char) ('a' + stage), 2));
      Waits.sleep(500);
    }
    stages.get(0).execute(() -> {});
  }
}
