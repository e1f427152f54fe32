package io.poolscope.diagnose;

import io.poolscope.diagnose.Chain.Step;
import io.poolscope.model.Activity;
import io.poolscope.model.AwaitedThread;
import io.poolscope.model.BusyThreads;
import io.poolscope.model.EntryShare;
import io.poolscope.model.Figures;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A chain as sentences, each with a space before it. Its start has been told. */
final class ChainText {
  private ChainText() {}

  static String of(Chain chain) {
    StringBuilder text = new StringBuilder();
    for (int i = 1; i < chain.steps.size(); i++) {
      text.append(step(chain.steps.get(i), chain.steps.get(i - 1).busy.activity));
    }
    return text + end(chain);
  }

  private static String step(Step step, Activity waiter) {
    String doing = Phrases.doingAndWhy(step.busy.activity) + ".";
    String probably = step.inferred ? " probably" : "";
    String who =
        step.thread != null
            ? step.thread.thread
            : Figures.counted(step.threads(), "thread") + " of " + step.row;
    String are = step.threads() == 1 ? " is " : " are ";
    switch (step.relation) {
      case HOLDS_LOCK:
        return heldBy(Objects.requireNonNull(step.thread)) + ", which is " + doing;
      case RUNS_TASK:
        return " That task runs on " + who + ", which is " + doing;
      case CONSUMES_QUEUE:
        return " The queue is" + probably + " emptied by " + who + ", which" + are + doing;
      case POOL_OF_TASK:
        return " That task"
            + probably
            + " belongs to "
            + step.row
            + ", where "
            + Figures.counted(step.threads(), "thread")
            + are
            + doing;
      case COMMON_POOL:
        return " The parallel stream at "
            + waiter.frame
            + " is limited by the common pool, which all streams share, and where "
            + Figures.counted(step.threads(), "thread")
            + are
            + doing;
      case HOLDS_CONNECTIONS:
        return " The connections are" + probably + " held by " + who + ", which" + are + doing;
      default:
        return " That wait is"
            + probably
            + " for "
            + who
            + ", which"
            + are
            + "further on in the same code, "
            + doing;
    }
  }

  private static String heldBy(AwaitedThread holder) {
    return " The lock, " + holder.lock + ", is held by " + holder.thread;
  }

  private static String end(Chain chain) {
    BusyThreads last = chain.root().busy;
    AwaitedThread holder = AwaitedThread.ifHolder(last.holder);
    if (chain.leak == Chain.Leak.UNUSED_CONNECTIONS) {
      BusyThreads others = chain.bystanders;
      return " No thread was seen using one of those connections, so they have probably leaked"
          + (others == null
              ? "."
              : ", unless they are held by the "
                  + Figures.counted(Math.round(others.threads), "thread")
                  + " "
                  + Phrases.doingAndWhy(others.activity)
                  + ".");
    }
    if (chain.leak == Chain.Leak.NO_HOLDER) {
      return " No thread of this JVM was seen holding it, so it was probably never released"
          + (last.activity.library == null ? "." : ", or another process has it.");
    }
    if (holder == null) {
      return Phrases.optional(" That task belongs to ", last.activity.awaitedPool, ".");
    }
    return heldBy(holder)
        + (chain.leak == null
            ? "."
            : chain.leak == Chain.Leak.IDLE_HOLDER
                ? ", which is idle, so the lock has leaked: it was left locked."
                : ", which has ended, so the lock has leaked: it was left locked.");
  }

  /** Where the work comes in, unless that is the line which has been told. */
  static String entry(Chain chain, @Nullable String told) {
    EntryShare most = chain.entries.isEmpty() ? null : chain.entries.get(0);
    return most == null || most.frame.equals(told)
        ? ""
        : " " + Figures.percent(most.share) + " of that work comes in through " + most.frame + ".";
  }
}
