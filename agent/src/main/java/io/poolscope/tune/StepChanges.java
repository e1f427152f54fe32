package io.poolscope.tune;

import io.poolscope.model.Author;
import io.poolscope.model.Change;
import io.poolscope.model.ChangeRefused;
import io.poolscope.model.ChangeRequest;
import io.poolscope.model.ChangeSource;
import io.poolscope.model.Control;
import io.poolscope.model.Settings;
import io.poolscope.model.TuningRequest;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The changes of one tuning. Each step takes the place of the last, so at most one is in force. */
final class StepChanges {
  /** Should the tuning's thread hang, a step still ends. */
  private static final long STEP_MILLIS = TimeUnit.SECONDS.toMillis(Trial.LONGEST_SECONDS + 300);

  private final Control control;
  private final TuningRequest request;

  private volatile Settings settings;
  private @Nullable Long pending;
  private long count;

  StepChanges(Control control, TuningRequest request, Settings settings) {
    this.control = control;
    this.request = request;
    this.settings = settings;
  }

  /** As the tuning has last set or seen them. */
  Settings settings() {
    return settings;
  }

  long count() {
    return count;
  }

  void attempt(Settings sizes, String reason) {
    pending = change(sizes, STEP_MILLIS, reason).id;
  }

  void keep(String reason) {
    if (pending != null) {
      set(settings, reason);
    }
  }

  /** For good. */
  void set(Settings sizes, String reason) {
    Change unused = change(sizesOf(sizes), null, reason);
    pending = null;
  }

  /** Sizes that somebody else has set meanwhile stay. */
  void takeBack(String reason) {
    Long id = pending;
    pending = null;
    if (id != null) {
      count++;
      Settings after = control.withdraw(id, author(reason));
      settings = after == null ? settings : after;
    }
  }

  private Change change(Settings sizes, @Nullable Long forMillis, String reason) {
    try {
      Change change =
          control.change(
              new ChangeRequest(request.pool, sizes, author(reason), forMillis, false, false)
                  .expecting(sizesOf(settings)));
      settings = change.after;
      count++;
      return change;
    } catch (ChangeRefused refused) {
      throw new Stop(
          refused.why == ChangeRefused.Why.STALE ? Stop.Why.GAVE_WAY : Stop.Why.FAILED,
          Objects.toString(refused.getMessage()));
    }
  }

  static Settings sizesOf(Settings all) {
    return new Settings(all.core, all.max, null, null, null, null);
  }

  private Author author(String reason) {
    String text =
        request.author.reason == null ? reason : reason + " (" + request.author.reason + ")";
    return new Author(
        request.author.operator,
        ChangeSource.TUNE,
        text.substring(0, Math.min(text.length(), Author.MAX_REASON_CHARS)));
  }
}
