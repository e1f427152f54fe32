package io.poolscope.model;

import java.util.List;
import java.util.function.BiConsumer;

/** Finds a pool's size by trying. Any thread may call, and a refusal is a {@link ChangeRefused}. */
public interface Tuner {
  Tuning start(TuningRequest request);

  /** The one that runs, or else the last. */
  Tuning show(String pool, boolean renewLease);

  /** The latest of each pool, oldest first. */
  List<Tuning> all();

  /** Returns once a trial that was under way has been undone. */
  Tuning stop(String pool, String operator);

  /**
   * The listener hears the pool and the summary of each trial that made a change. It must not
   * block.
   */
  void subscribe(BiConsumer<String, String> listener);
}
