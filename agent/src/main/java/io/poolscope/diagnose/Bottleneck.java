package io.poolscope.diagnose;

import io.poolscope.model.Activity;
import io.poolscope.model.BusyThreads;
import io.poolscope.model.Cause;
import io.poolscope.model.CpuUse;
import io.poolscope.model.Figures;
import io.poolscope.model.Framework;
import io.poolscope.model.JvmState;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Profile;
import io.poolscope.model.Samples;
import io.poolscope.model.TimeShare;
import io.poolscope.model.TriedLimit;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Where a busy pool's time goes, and whether more threads would help. */
public final class Bottleneck {

  private static final double LIMITING_SHARE = 0.3;
  private static final double FULL_CORES = 0.85;

  public final Cause cause;
  private final PoolSnapshot pool;
  private final Profile profile;
  private final @Nullable CpuUse cpu;
  private final JvmState jvm;
  private final Framework framework;
  private final boolean otherPoolIsFull;
  private final @Nullable TriedLimit tried;
  private final @Nullable JvmLimit limit;

  /** The largest part of the cause's time. */
  private final @Nullable TimeShare place;

  /** From that place. */
  private final @Nullable Chain chain;

  public Bottleneck(PoolSnapshot pool, Samples samples) {
    this(pool, samples, new ChainSearch(samples));
  }

  Bottleneck(PoolSnapshot pool, Samples samples, ChainSearch chains) {
    this.pool = pool;
    this.jvm = samples.jvm;
    this.tried = samples.tried.get(pool.name);
    this.framework = samples.framework;
    this.cpu = jvm.cpu;
    this.limit = JvmLimit.of(jvm);
    this.profile = samples.profile(pool.name);
    this.otherPoolIsFull = profile.awaitedPool != null && samples.isFull(profile.awaitedPool);
    Cause chosen = causeOf(profile);

    this.place =
        profile.time.stream().filter(part -> part.cause == chosen).findFirst().orElse(null);
    this.chain =
        place == null
            ? null
            : chains.from(pool.name, startAt(place, profile), TimeShare.partsOf(profile.time));
    this.cause = limit != null ? limit.cause : chain == null ? chosen : chain.start().cause;
  }

  /** The profile knows the lock and the pool that most workers wait for. */
  private static BusyThreads startAt(TimeShare place, Profile profile) {
    BusyThreads most = place.parts.get(0);
    Activity activity = most.activity;
    if (activity.cause == Cause.SUBTASK
        && activity.awaitedPool == null
        && profile.awaitedPool != null) {
      activity = activity.awaiting(Cause.SUBTASK, profile.awaitedPool, false);
    }
    return new BusyThreads(
        activity,
        activity.cause == Cause.LOCK && most.holder == null ? profile.holder : most.holder,
        BusyThreads.count(place.parts));
  }

  private static Cause causeOf(Profile profile) {
    Cause shared = largest(profile, Cause::isLimit);
    return shared != Cause.UNKNOWN && profile.share(shared) >= LIMITING_SHARE
        ? shared
        : largest(profile, any -> true);
  }

  private static Cause largest(Profile profile, Predicate<Cause> among) {
    Cause largest = Cause.UNKNOWN;
    double most = 0;
    for (Cause cause : Cause.values()) {
      if (among.test(cause) && profile.share(cause) > most) {
        largest = cause;
        most = profile.share(cause);
      }
    }
    return largest;
  }

  public boolean isSampled() {
    return place != null || limit != null;
  }

  /** Null without samples. */
  @Nullable Chain chain() {
    return chain;
  }

  boolean isSharedResource() {
    return cause.isSharedResource();
  }

  public boolean moreThreadsAreUseless() {
    return limit != null
        || waitsAtLimit()
        || (cause == Cause.CPU && coresAreFull())
        || (otherPool() != null && otherPoolIsFull);
  }

  private boolean waitsAtLimit() {
    return chain != null
        && (cause.isLimit()
            || chain.start().has(Activity.Mark.AWAITS_ROOM)
            || chain.steps.stream()
                .anyMatch(
                    step ->
                        step.relation == Chain.Relation.COMMON_POOL
                            || step.busy.activity.cause.isLimit()));
  }

  private boolean coresAreFull() {
    if (cpu == null) {
      return false;
    }
    double wanted = profile.share(Cause.CPU) * new RecentHistory(pool, 5).mean(p -> p.active);
    return Math.max(wanted, PoolLoad.orZero(cpu.usedCores)) >= FULL_CORES * cpu.cores;
  }

  private @Nullable String otherPool() {
    return cause == Cause.SUBTASK && !pool.name.equals(profile.awaitedPool)
        ? profile.awaitedPool
        : null;
  }

  /** A sentence with a space before it, or nothing without samples. */
  public String sentence() {
    if (place == null || chain == null) {
      return "";
    }
    int active = PoolLoad.orZero(pool.threads.active);
    String who =
        active == 0
            ? " Its workers spend "
            : " "
                + active
                + " of "
                + Figures.counted(PoolLoad.orZero(pool.threads.size), "worker")
                + (active == 1 ? " is busy and spends " : " are busy and spend ");
    return who
        + Figures.percent(profile.share(place.cause))
        + " of the time "
        + Phrases.doing(place.cause == Cause.UNKNOWN ? chain.start() : place.parts.get(0).activity)
        + "."
        + ChainText.entry(chain, place.frame)
        + ChainText.of(chain);
  }

  /** What holds the whole JVM up, with a space after it, or nothing. */
  public String preface() {
    return limit == null ? "" : limit.sentence(jvm) + " ";
  }

  /** Sets the cause and its evidence. */
  FindingCandidate explain(FindingCandidate candidate) {
    candidate.cause = cause;
    candidate.preface = preface();
    if (chain == null) {
      return candidate;
    }
    String other = otherPool();
    if (other != null) {
      candidate.otherPools.add(other);
    }
    Map<String, Object> shares = new LinkedHashMap<>();
    profile.time.forEach(
        part -> shares.put(part.cause.id(), Phrases.rounded(profile.share(part.cause))));
    if (cause == Cause.CPU && cpu != null) {
      candidate
          .with("cores", cpu.cores)
          .with("usedCores", cpu.usedCores == null ? null : Phrases.rounded(cpu.usedCores));
    }
    candidate.with("time", shares).at(chain);
    candidate.cause = cause;
    return candidate;
  }

  /** For runs that take too long, rather than too many runs. */
  String adviceOnHang() {
    return limit != null
        ? limit.advice
        : chain == null
            ? "Read the workers' stacks in the pool's detail."
            : RootAdvice.onHang(chain, framework);
  }

  public String advice() {
    if (tried != null && !moreThreadsAreUseless()) {
      return tried.advice();
    }
    return adviceOnCause() + (moreThreadsAreUseless() ? "" : sizeProperty());
  }

  /** A sentence with a space before it on what sets the pool's size, or nothing. */
  String sizeProperty() {
    String property = pool.kind.sizeProperty(pool.name, framework);
    if (pool.kind.has(Trait.FIXED_SIZE)) {
      return " It cannot be resized while it runs"
          + Phrases.optional(": set ", property, ", and restart")
          + ".";
    }
    return Phrases.optional(" At start-up its size comes from ", property, ".");
  }

  private String adviceOnCause() {
    if (limit != null) {
      return limit.advice;
    }
    if (chain != null && waitsAtLimit() && (otherPool() == null || !otherPoolIsFull)) {
      return RootAdvice.onLimit(chain, framework);
    }
    switch (cause) {
      case CPU:
        if (cpu == null) {
          return "Make that work cheaper. More threads help only if there are cores to spare.";
        }
        return coresAreFull()
            ? "More threads will not help: "
                + cores()
                + " fully used. Make the work cheaper, or add cores; fewer threads would switch less."
            : "There are cores to spare, so more threads would help, until "
                + cores()
                + " fully used."
                + howToGrow();
      case DB_QUERY:
        return "Find the slow queries"
            + isolation(", and ")
            + ". More threads help only if the database has room.";
      case CHILD_PROCESS:
        return "More threads start more children at once, which helps only if the machine has room. "
            + adviceOnHang();
      case REMOTE_CALL:
        return "If the other side has room for more calls at once, add threads."
            + howToGrow()
            + " If it is slow because it is overloaded, do not"
            + isolation(": ")
            + ".";

      case SUBTASK:
        return subtaskAdvice();
      case SLEEP:
        return "Sleeping workers use no CPU, so more threads would help." + howToGrow();
      case DISK:
        return (place != null && place.library != null
                ? "Log less, or asynchronously."
                : "Read and write less, or in larger pieces.")
            + " More threads help only if the device has room.";
      default:
        return chain != null && chain.start().awaitsResult()
            ? adviceOnHang()
            : "Read the workers' stacks in the pool's detail before adding threads.";
    }
  }

  /** What the slow calls still lack, after these words, or nothing. */
  private String isolation(String before) {
    boolean timed = chain != null && chain.start().has(Activity.Mark.TIMEOUT);
    boolean shared = pool.taskTypes.size() > 1 || (chain != null && chain.entries.size() > 1);
    if (timed) {
      return shared ? before + "give those calls a pool of their own" : "";
    }
    return before
        + "give those calls a timeout if they have none"
        + (shared ? ", and a pool of their own" : "");
  }

  private String subtaskAdvice() {
    String other = otherPool();
    boolean leadsOn = chain != null && chain.leadsOn();
    if (other != null && !otherPoolIsFull) {
      return "More threads help only if what those tasks wait for has room. " + adviceOnHang();
    }
    if (other != null) {
      return "More threads here will not help: the slow pool is "
          + other
          + ". "
          + (leadsOn ? adviceOnHang() : "Look there first.");
    }
    return pool.name.equals(profile.awaitedPool)
        ? "Compose the futures asynchronously, or give the subtasks a pool of their own. Once all workers wait for tasks of their own pool, it is a deadlock."
        : adviceOnHang();
  }

  /** A sentence with a space before it, or nothing for a pool that takes no resize. */
  String howToGrow() {
    if (pool.kind.has(Trait.FIXED_SIZE) || pool.kind.has(Trait.THREAD_PER_TASK)) {
      return "";
    }
    if (pool.kind.canBeReplayed()) {
      return " The advise command works out how many, and tune finds out by trying.";
    }
    return pool.kind.has(Trait.RUNS_FORKED_TASKS)
        ? " Move blocking work to a pool of its own."
        : " Try a larger size with resize --for.";
  }

  /** Such as "the container's 2 cores are". */
  private String cores() {
    if (cpu == null) {
      return "the cores are";
    }
    return (cpu.limitedByContainer ? "the container's " : "the JVM's ")
        + Figures.number(cpu.cores)
        + (cpu.cores == 1 ? " core is" : " cores are");
  }
}
