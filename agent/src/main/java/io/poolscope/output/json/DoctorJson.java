package io.poolscope.output.json;

import static io.poolscope.output.json.Fields.each;

import io.poolscope.model.Activity;
import io.poolscope.model.LockHolder;
import io.poolscope.model.Prediction;
import io.poolscope.model.SizeAdvice;
import io.poolscope.model.TimeShare;
import io.poolscope.model.WorkerSample;
import io.poolscope.model.WorkerSnapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Samples and sizing advice as JSON. Every name here is public, and fixed. */
public final class DoctorJson {
  private DoctorJson() {}

  public static Fields advice(SizeAdvice advice) {
    Prediction predicted = advice.predicted;
    return new Fields()
        .with(
            "recommended",
            advice.recommended == null ? null : PoolJson.settings(advice.recommended))
        .with(
            "predicted",
            new Fields()
                .with("waitP95Millis", predicted == null ? null : predicted.waitP95Millis)
                .with("rejectedShare", predicted == null ? null : predicted.rejectedShare)
                .with("utilization", predicted == null ? null : predicted.utilization)
                .with("largestQueue", predicted == null ? null : predicted.largestQueue))
        .with("reason", advice.reason);
  }

  static @Nullable Object time(@Nullable List<TimeShare> time) {
    if (time == null || time.isEmpty()) {
      return null;
    }
    return each(
        time,
        part ->
            new Fields()
                .with("cause", part.cause.id())
                .with("library", part.library)
                .with("frame", part.frame)
                .with("share", part.share));
  }

  static @Nullable Fields lock(@Nullable LockHolder holder) {
    return holder == null
        ? null
        : new Fields()
            .with("name", holder.lock)
            .with("holder", holder.thread)
            .withAll(activity(holder.activity));
  }

  static @Nullable Fields sample(@Nullable WorkerSample sample, WorkerSnapshot worker) {
    return sample == null
        ? null
        : new Fields()
            .withTime("time", sample.timeMillis)
            .with("sameTask", worker.busy && sample.run == worker.run)
            .withAll(activity(sample.activity));
  }

  private static Fields activity(@Nullable Activity activity) {
    return new Fields()
        .with("cause", activity == null ? null : activity.cause.id())
        .with("library", activity == null ? null : activity.library)
        .with("frame", activity == null ? null : activity.frame)
        .with("stack", activity == null ? null : activity.stack);
  }
}
