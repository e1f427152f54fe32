package io.poolscope.output.text;

import static io.poolscope.model.Figures.duration;
import static io.poolscope.model.Figures.number;
import static io.poolscope.output.text.Table.text;

import io.poolscope.model.Tuning;
import io.poolscope.output.json.SettingsJson;
import io.poolscope.output.json.TuningJson;
import java.util.Locale;
import java.util.Objects;

/** A tuning as it goes, and how it ended. */
public final class TuningText {
  private static final String COLUMNS = "%7s  %8s  %8s  %8s  %s\n";

  private TuningText() {}

  public static String heading(TuningJson tuning) {
    return "Tuning "
        + text(tuning.pool)
        + " ("
        + DoctorText.sizes(tuning.before, false)
        + ") for a p95 wait of "
        + duration(tuning.waitP95Millis)
        + ", with up to "
        + text(tuning.maxThreads)
        + " threads"
        + (tuning.until == null ? "" : ", until " + text(tuning.until))
        + ".\n\n"
        + String.format(Locale.ROOT, COLUMNS, "THREADS", "TASKS/S", "P95 WAIT", "RUN", "DECISION");
  }

  public static String step(TuningJson.Step step) {
    String decision = text(step.decision).replace('-', ' ');
    String next =
        Objects.equals(step.threads, step.nextThreads) ? "" : " to " + text(step.nextThreads);
    return String.format(
        Locale.ROOT,
        COLUMNS,
        text(step.threads),
        number(step.throughput),
        duration(step.waitP95Millis),
        duration(step.runMillis),
        decision + next + ": " + text(step.reason));
  }

  /** The configuration does not reach a pool whose name is not stable. */
  public static String ending(TuningJson tuning, boolean nameStable) {
    SettingsJson now = tuning.settings;
    boolean isChanged =
        !Objects.equals(now.core, tuning.before.core)
            || !Objects.equals(now.max, tuning.before.max);
    String verdict =
        tuning.is(Tuning.State.MET)
            ? "The aim is met"
            : tuning.is(Tuning.State.NOT_MET) ? "The aim is not met" : "Stopped";
    String ending =
        "\n"
            + verdict
            + ", and "
            + text(tuning.pool)
            + (isChanged ? " now has " : " is as it was, with ")
            + DoctorText.sizes(now, false)
            + ".\n"
            + FindingDetailText.wrapped("  ", text(tuning.summary));
    if (!isChanged || tuning.is(Tuning.State.STOPPED)) {
      return ending;
    }
    return ending
        + (nameStable
            ? "\nTo keep that after a restart, put this in the agent's configuration:\n\npools:\n  - match: '"
                + text(tuning.pool).replace("'", "''")
                + "'\n    core: "
                + text(now.core)
                + "\n    max: "
                + text(now.max)
                + "\n"
            : "\nThe pool's name differs from start to start, so only the application can keep that after a restart.\n");
  }
}
