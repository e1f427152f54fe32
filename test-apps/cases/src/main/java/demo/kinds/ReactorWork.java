package demo.kinds;

import static java.util.Objects.requireNonNull;

import demo.Gate;
import demo.Peer;
import demo.Traffic;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/**
 * Reactor's shared boundedElastic scheduler, or with another name one of three threads that queue
 * two tasks each.
 */
public final class ReactorWork {
  private final Peer peer = new Peer();
  private final Scheduler scheduler;
  private final List<Scheduler> kept = new ArrayList<>();
  private @Nullable Gate gate;

  public ReactorWork(String name) throws IOException {
    scheduler =
        name.equals("boundedElastic")
            ? Schedulers.boundedElastic()
            : Schedulers.newBoundedElastic(3, 2, name, 60, true);
  }

  /** Twenty a second. */
  public void call(int millis) {
    Traffic.every(
        50, () -> Mono.fromCallable(() -> peer.ask(millis)).subscribeOn(scheduler).subscribe());
  }

  public void hold(int threads) {
    gate = Gate.holding(scheduler::schedule, threads);
  }

  public void release() {
    requireNonNull(gate).open();
  }

  /** Returns how many were rejected. */
  public int offer(int tasks) {
    return Work.offer(scheduler::schedule, tasks);
  }

  public void fail() {
    scheduler.schedule(new Work.Refund());
  }

  public void dispose() {
    scheduler.dispose();
  }

  /** A parallel scheduler of four threads, each of which runs one task. */
  public void runInParallel(String name) {
    Scheduler parallel = Schedulers.newParallel(name, 4, true);
    Gate.holding(parallel::schedule, 4).open();
    kept.add(parallel);
  }
}
