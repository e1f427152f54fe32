package io.poolscope.tune;

import static io.poolscope.model.Figures.counted;
import static io.poolscope.model.Figures.duration;
import static io.poolscope.model.Figures.number;
import static io.poolscope.model.Figures.percent;

import io.poolscope.model.TuningGoal;

/** What a trial says of its measurements. */
final class TrialText {
  private TrialText() {}

  static String met(Stage stage, TuningGoal goal) {
    return "With "
        + threads(stage.size)
        + " the p95 wait is "
        + duration(stage.waitP95Millis())
        + ", within the aim of "
        + duration(goal.waitP95Millis)
        + ".";
  }

  static String missed(Stage stage, TuningGoal goal) {
    if (stage.isRejecting()) {
      return "Tasks are rejected";
    }
    return stage.isDraining()
        ? "There is a backlog of " + counted(stage.queued, "task")
        : "The p95 wait is over the aim of " + duration(goal.waitP95Millis);
  }

  static String harm(Effect effect, Stage smaller, Stage larger) {
    String with = "With " + threads(larger.size) + " ";
    if (effect == Effect.REJECTS) {
      return with + "tasks were rejected, and before that none.";
    }
    if (effect == Effect.FAILS) {
      return with
          + percent(Effect.failedShare(larger))
          + " of the tasks failed, and "
          + percent(Effect.failedShare(smaller))
          + " with "
          + smaller.size
          + ".";
    }
    return with + pace(larger) + ", and with " + threads(smaller.size) + " " + pace(smaller) + ".";
  }

  private static String pace(Stage stage) {
    return stage.completed == 0
        ? "no task finished"
        : number(stage.throughput())
            + " tasks/s finished in "
            + duration(1000 * stage.runSeconds())
            + " each";
  }

  static String atBound(Stage stage, TuningGoal goal) {
    String drains =
        stage.isDraining() && Double.isFinite(stage.secondsToDrain())
            ? ", which would take " + duration(1000 * stage.secondsToDrain()) + " to drain"
            : "";
    return missed(stage, goal)
        + drains
        + ", with "
        + threads(stage.size)
        + " at "
        + number(stage.throughput())
        + " tasks/s, and no more than "
        + goal.maxThreads
        + " are allowed.";
  }

  static String tooLittleTraffic(Stage stage) {
    return (stage.queued > 0
            ? "Tasks are too slow to judge"
            : "There is too little traffic to judge")
        + ": "
        + counted(stage.completed, "task")
        + " finished in "
        + Math.round(stage.seconds)
        + " s, and it takes "
        + Observer.FEWEST_TASKS
        + "."
        + (stage.queued > 0 ? " The doctor says what they wait for." : " Try again under load.");
  }

  static String threads(int size) {
    return counted(size, "thread");
  }
}
