package io.poolscope.aggregate;

import io.poolscope.aggregate.timing.RateWindow;
import io.poolscope.aggregate.timing.TimingWindow;
import io.poolscope.memory.Reservation;
import io.poolscope.model.LateRun;
import io.poolscope.task.TaskType;
import org.jspecify.annotations.Nullable;

/** One task type in one row, summed over the row's pool objects. */
final class TypeRow extends TaskTally {
  final TaskType type;
  final TimingWindow queueWait;
  final TimingWindow runTime;
  final RateWindow submissions = new RateWindow();
  final RateWindow completions = new RateWindow();
  final RateWindow rejections = new RateWindow();

  @Nullable String submittedAt;
  @Nullable LateRun lateRun;

  /** As shown. Types that the configuration gives one name share it. */
  String name;

  /** Its name with a line number, once a clash has called for that. */
  @Nullable String distinctName;

  TypeRow(TaskType type, Reservation timingMemory) {
    this.queueWait = new TimingWindow(timingMemory);
    this.runTime = new TimingWindow(timingMemory);
    this.type = type;
    this.name = type.shortName();
  }

  void tick(int seconds) {
    submissions.tick(submitted);
    completions.tick(completed);
    rejections.tick(rejected);
    age(seconds);
  }

  void age(int seconds) {
    queueWait.advance(seconds);
    runTime.advance(seconds);
  }
}
