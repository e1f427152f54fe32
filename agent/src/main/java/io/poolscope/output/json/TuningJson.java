package io.poolscope.output.json;

import static java.util.Collections.emptyList;

import io.poolscope.model.Tuning;
import io.poolscope.model.TuningStep;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The answer of /pools/{name}/tuning. */
public final class TuningJson extends Document {
  public @Nullable Long id;
  public @Nullable String pool;
  public @Nullable String state;
  public @Nullable String summary;
  public @Nullable String operator;
  public @Nullable String since;
  public @Nullable String until;
  public @Nullable Integer minThreads;
  public @Nullable Integer maxThreads;
  public @Nullable Double waitP95Millis;
  public SettingsJson before = new SettingsJson();
  public SettingsJson settings = new SettingsJson();
  public List<Step> steps = emptyList();
  public @Nullable Long dropped;

  TuningJson() {}

  public TuningJson(Tuning tuning) {
    id = tuning.id;
    pool = tuning.request.pool;
    state = tuning.state.id();
    summary = tuning.summary;
    operator = tuning.request.author.operator;
    since = timestamp(tuning.sinceMillis);
    Long millis = tuning.request.forMillis;
    until = millis == null ? null : timestamp(tuning.sinceMillis + millis);
    minThreads = tuning.request.goal.minThreads;
    maxThreads = tuning.request.goal.maxThreads;
    waitP95Millis = rounded(tuning.request.goal.waitP95Millis);
    before = new SettingsJson(tuning.before);
    settings = new SettingsJson(tuning.settings);
    steps = each(tuning.steps, Step::new);
    dropped = tuning.droppedSteps;
  }

  public boolean is(Tuning.State expected) {
    return expected.id().equals(state);
  }

  /** The answer of /tunings. */
  public static final class Listing extends Document {
    public List<TuningJson> tunings;

    public Listing(List<Tuning> all) {
      tunings = each(all, TuningJson::new);
    }
  }

  public static final class Step extends Document {
    public @Nullable String time;
    public @Nullable Integer threads;
    public @Nullable Double throughput;
    public @Nullable Double waitP95Millis;
    public @Nullable Double runMillis;
    public @Nullable String decision;
    public @Nullable Integer nextThreads;
    public @Nullable String reason;

    Step() {}

    Step(TuningStep step) {
      time = timestamp(step.timeMillis);
      threads = step.threads;
      throughput = rounded(step.throughput);
      waitP95Millis = rounded(step.waitP95Millis);
      runMillis = rounded(step.runMillis);
      decision = step.decision.id();
      nextThreads = step.nextThreads;
      reason = step.reason;
    }
  }
}
