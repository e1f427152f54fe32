package io.poolscope.aggregate;

import io.poolscope.aggregate.timing.RateWindow;
import io.poolscope.aggregate.timing.TimingWindow;
import io.poolscope.task.TaskType;
import org.jspecify.annotations.Nullable;

/** One task type in one row, summed over the row's pool objects. Only the collector uses it. */
public final class TypeRow {
  final TaskType type;
  public final TimingWindow queueWait = new TimingWindow();
  public final TimingWindow runTime = new TimingWindow();
  final RateWindow submissions = new RateWindow();
  final RateWindow completions = new RateWindow();
  final RateWindow rejections = new RateWindow();

  long submitted;
  long completed;
  long failed;
  long rejected;
  long removed;
  @Nullable String submittedAt;

  /** As shown. Types that the configuration gives one name share it. */
  String name;

  /** Its name with a line number, once a clash has called for that. */
  @Nullable String distinctName;

  public TypeRow(TaskType type) {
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
