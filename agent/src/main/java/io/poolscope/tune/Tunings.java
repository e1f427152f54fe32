package io.poolscope.tune;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.poolscope.model.Bucket;
import io.poolscope.model.Change;
import io.poolscope.model.ChangeRefused;
import io.poolscope.model.ChangeRefused.Why;
import io.poolscope.model.ChangeRequest;
import io.poolscope.model.ConfiguredSettings;
import io.poolscope.model.Control;
import io.poolscope.model.CountedNames;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Snapshot;
import io.poolscope.model.TriedLimit;
import io.poolscope.model.Tuner;
import io.poolscope.model.Tuning;
import io.poolscope.model.TuningRequest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The tunings that run, and the last of each pool. Nothing that can block runs under its monitor.
 */
public final class Tunings implements Tuner {
  private static final int MAX_RUNNING = 32;
  private static final int MAX_KEPT = 100;
  private static final long STOP_MILLIS = 10_000;
  private static final long LEAVING_MILLIS = 200;

  /** What all tunings work with. */
  static final class Means {
    final Control control;
    final Readings readings;
    final TriedLimits limits = new TriedLimits();
    private final List<BiConsumer<String, String>> listeners = new CopyOnWriteArrayList<>();

    Means(Control control, Readings readings) {
      this.control = control;
      this.readings = readings;
    }

    void announce(String pool, String summary) {
      listeners.forEach(listener -> listener.accept(pool, summary));
    }
  }

  private final Means means;
  private final Supplier<Snapshot> snapshots;
  private final ThreadFactory threads;
  private final ConfiguredTunings configured;

  /** By pool, oldest first. */
  private final Map<String, TuningRun> runs = new LinkedHashMap<>();

  private long lastId;
  private boolean takesWaits;
  private boolean closed;

  public Tunings(
      Control control, Readings readings, Supplier<Snapshot> snapshots, ThreadFactory threads) {
    means = new Means(control, readings);
    this.snapshots = snapshots;
    this.threads = threads;
    configured = new ConfiguredTunings(control, this::launch);
  }

  @Override
  public Tuning start(TuningRequest request) {
    String problem = request.goal.problem();
    if (problem != null) {
      throw new ChangeRefused(Why.INVALID, "A tuning " + problem + ".");
    }
    ChangeRequest.requireTimeLimit(request.forMillis);
    if (request.leaseMillis != null && request.leaseMillis < 1000) {
      throw new ChangeRefused(Why.INVALID, "A lease must be a second or more.");
    }
    return launch(request, snapshots.get()).view();
  }

  private synchronized TuningRun launch(TuningRequest asked, Snapshot snapshot) {
    means.control.admit(asked.author);
    PoolSnapshot pool = snapshot.poolAsTyped(asked.pool);
    if (pool == null) {
      throw new ChangeRefused(
          Why.UNKNOWN,
          "No pool named \"" + asked.pool + "\" is running. The stats command lists them.");
    }
    TuningRun earlier = runs.get(pool.name);
    if (earlier != null && earlier.isRunning()) {
      throw new ChangeRefused(
          Why.IMPOSSIBLE,
          pool.name + " is being tuned already, for " + earlier.request.author.operator + ".");
    }
    if (closed || running().size() >= MAX_RUNNING) {
      throw new ChangeRefused(
          Why.UNAVAILABLE,
          pool.name
              + " is not tuned: "
              + MAX_RUNNING
              + " tunings run already, or the agent is leaving.");
    }
    TuningRequest request =
        new TuningRequest(pool.name, asked.goal, asked.author, asked.forMillis, asked.leaseMillis);
    TuningRun run = new TuningRun(lastId + 1, request, pool, snapshot.samples, means);
    try {
      threads.newThread(run).start();
    } catch (OutOfMemoryError noThread) {
      throw new ChangeRefused(Why.UNAVAILABLE, "The JVM cannot start a thread: " + noThread);
    }
    if (lastId++ == 0) {
      means.control.subscribe(this::hear);
    }
    runs.remove(pool.name);
    runs.put(pool.name, run);
    runs.values().removeIf(each -> runs.size() > MAX_KEPT && !each.isRunning());
    return run;
  }

  private void hear(Change change) {
    running().forEach(run -> run.hear(change));
  }

  private synchronized List<TuningRun> running() {
    return runs.values().stream().filter(TuningRun::isRunning).collect(toList());
  }

  @Override
  public Tuning show(String pool, boolean renewLease) {
    TuningRun run = of(pool);
    if (renewLease) {
      run.pool.renewLease();
    }
    return run.view();
  }

  @Override
  public List<Tuning> all() {
    return latest().stream().map(TuningRun::view).collect(toList());
  }

  private synchronized List<TuningRun> latest() {
    return new ArrayList<>(runs.values());
  }

  @Override
  public Tuning stop(String pool, String operator) {
    TuningRun run = of(pool);
    run.feed.stop(new Stop(Stop.Why.ASKED, "It was stopped by " + operator + "."));
    run.awaitEnd(STOP_MILLIS);
    return run.view();
  }

  private synchronized TuningRun of(String pool) {
    TuningRun run = runs.getOrDefault(pool, runs.get(CountedNames.withoutNumber(pool)));
    if (run == null) {
      throw new ChangeRefused(Why.UNKNOWN, "No pool named \"" + pool + "\" has been tuned.");
    }
    return run;
  }

  @Override
  public void subscribe(BiConsumer<String, String> listener) {
    means.listeners.add(listener);
  }

  public void configure(Function<String, ConfiguredSettings> byPoolName, boolean tunesAny) {
    configured.use(byPoolName, tunesAny);
  }

  /**
   * Once a second, always on one thread, with the samples. Returns whether a trial wants stacks.
   */
  public boolean tick(Snapshot snapshot) {
    configured.tick(snapshot);
    List<TuningRun> running = running();
    if (takesWaits || !running.isEmpty()) {
      Set<String> rows = running.stream().map(run -> run.request.pool).collect(toSet());
      Map<String, List<Bucket>> waits = means.readings.takeWaits(rows);
      running.forEach(run -> run.feed.tick(snapshot, waits.get(run.request.pool)));
      takesWaits = !running.isEmpty();
    }
    return running.stream().anyMatch(run -> !run.request.follows());
  }

  public Map<String, TriedLimit> limits(Snapshot snapshot) {
    return means.limits.at(snapshot);
  }

  public List<String> degraded() {
    return configured.degraded();
  }

  public void close() {
    synchronized (this) {
      closed = true;
    }
    List<TuningRun> running = running();
    running.forEach(run -> run.feed.stop(new Stop(Stop.Why.LEAVING, "The agent is leaving.")));
    running.forEach(run -> run.awaitEnd(LEAVING_MILLIS / running.size()));
  }
}
