package io.poolscope.model;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A pool's tuning as it stands. */
public final class Tuning {
  public enum State {
    RUNNING,
    MET,
    NOT_MET,
    /** Before it could tell. */
    STOPPED;

    /** The public spelling. */
    public String id() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  public final long id;
  public final TuningRequest request;
  public final long sinceMillis;
  public final State state;

  /** How it ended, or null while it runs. */
  public final @Nullable String summary;

  public final Settings before;
  public final Settings settings;

  /** The latest, oldest first. */
  public final List<TuningStep> steps;

  public final long droppedSteps;

  public Tuning(
      long id,
      TuningRequest request,
      long sinceMillis,
      State state,
      @Nullable String summary,
      Settings before,
      Settings settings,
      List<TuningStep> steps,
      long droppedSteps) {
    this.id = id;
    this.request = request;
    this.sinceMillis = sinceMillis;
    this.state = state;
    this.summary = summary;
    this.before = before;
    this.settings = settings;
    this.steps = steps;
    this.droppedSteps = droppedSteps;
  }
}
