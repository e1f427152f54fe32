package io.poolscope.capture;

import io.poolscope.bootstrap.SubmissionHooks;
import io.poolscope.capture.threadlocal.Leftovers;
import io.poolscope.capture.timing.Arrivals;
import io.poolscope.capture.timing.CollectorSignal;
import io.poolscope.capture.timing.IdentityStamps;
import io.poolscope.capture.timing.SamplingRate;
import io.poolscope.capture.timing.Stamp;
import io.poolscope.capture.timing.Stamps;
import io.poolscope.jvm.Frames;
import io.poolscope.jvm.LastSubmissions;
import io.poolscope.task.HiddenTasks;
import org.jspecify.annotations.Nullable;

/** Counts each submission, and stamps those that are timed. */
public final class SubmissionListener extends SubmissionHooks {
  private final PoolTable pools;
  private final CaptureContext context;
  private final CollectorSignal collector;
  private final boolean timeEveryTask;
  private final @Nullable Leftovers leftovers;

  SubmissionListener(PoolTable pools, CaptureContext context) {
    this.pools = pools;
    this.context = context;
    this.collector = context.collector;
    this.timeEveryTask = context.timeEveryTask;
    this.leftovers = context.leftovers;
  }

  @Override
  public void created(Object pool) {
    pools.firstSight(pool, true);
  }

  @Override
  public void shuttingDown(Object pool) {
    // Not captureOf: on JDK 8 a finalizer shuts down every pool that has been collected.
    PoolCapture capture = pools.followed(pool);
    if (capture != null) {
      capture.wasShutDown = true;
      capture.markActive();
    }
  }

  @Override
  public void wrapped(@Nullable Object wrapper, @Nullable Object task) {
    if (wrapper != null && task != null && wrapper != task) {
      HiddenTasks.noteWrapper(wrapper, task);
    }
  }

  @Override
  public @Nullable Object submitted(@Nullable Object task, Object pool) {
    PoolCapture capture = pools.captureOf(pool);
    if (capture == null || task == null) {
      return null;
    }
    TaskTypeCounters type = capture.types.ofTask(task);
    long number = type.countSubmitted();
    TestTracker tests = context.tests;
    if (tests != null) {
      tests.submitted(task);
    }
    Ticket ticket = timeEveryTask ? type.ticketOfAll : type.ticket;
    if (SamplingRate.chooses(number, ticket.shift) && !collector.isHeapShort()) {
      capture.markActive();
      if (type.wantsSite) {
        noteSite(type, pool);
      }
      if (leftovers != null) {
        leftovers.inherited.compareWithSubmitter();
      }
      return ticket;
    }
    if (capture.stamps instanceof IdentityStamps) {
      capture.stamps.skip(task, type.index);
    }
    return null;
  }

  private static void noteSite(TaskTypeCounters type, Object pool) {
    type.wantsSite = false;
    String site = Frames.spellOrNull(Frames.callerOf(pool));
    if (site != null) {
      type.submittedAt = site;
    }
  }

  /**
   * For a kind that carries a stamp to its task's start by itself. Without a ticket there is none.
   */
  public long stampOf(@Nullable Object ticket) {
    return ticket instanceof Ticket ? stamp((Ticket) ticket, true) : Stamp.NONE;
  }

  private static long stamp(Ticket ticket, boolean isArrival) {
    long now = System.nanoTime();
    Arrivals arrivals = ticket.type.pool.arrivals;
    if (arrivals != null && isArrival) {
      arrivals.add(now, ticket.shift);
    }
    // A timeout is scheduled after the task that it guards.
    if (!ticket.type.pool.delaysTasks) {
      LastSubmissions.note(ticket.type.pool.id, now);
    }
    return Stamp.of(now, ticket.type.index, ticket.shift);
  }

  @Override
  public long offering(Object task, Object timed, long receipt) {
    // A call that began under an earlier attach has a ticket of that one's.
    if (!(timed instanceof Ticket)) {
      return Stamps.NO_RECEIPT;
    }
    Ticket ticket = (Ticket) timed;
    boolean isArrival = receipt == Stamps.NO_RECEIPT;
    PoolCapture pool = ticket.type.pool;
    Stamps stamps = pool.stamps;
    if (stamps == null) {
      return Stamps.NO_RECEIPT;
    }
    long deferred = stamps.deferIfFull();
    if (deferred == Stamps.NO_RECEIPT) {
      return stamps.add(task, stamp(ticket, isArrival));
    }
    Arrivals arrivals = pool.arrivals;
    if (arrivals != null && isArrival) {
      arrivals.addRejected(ticket.shift);
    }
    return deferred;
  }

  @Override
  public void offered(boolean accepted, Object task, Object timed, long receipt) {
    if (!(timed instanceof Ticket)) {
      return;
    }
    Ticket ticket = (Ticket) timed;
    PoolCapture pool = ticket.type.pool;
    if (pool.stamps != null && receipt >= 0) {
      pool.stamps.offered(accepted, task, receipt);
    } else if (pool.stamps != null && accepted && receipt <= Stamps.DEFERRED) {
      endRejections(pool, pool.stamps);
      pool.stamps.addDeferred(task, stamp(ticket, false), receipt);
    }
  }

  private static void endRejections(PoolCapture pool, Stamps stamps) {
    Arrivals arrivals = pool.arrivals;
    if (arrivals != null) {
      arrivals.endRejections();
    }
    stamps.noteRejecting(false);
  }

  @Override
  public long handing(Object task, @Nullable Object ticket, long receipt) {
    if (!(ticket instanceof Ticket) || receipt <= Stamps.DEFERRED) {
      return receipt;
    }
    Ticket timed = (Ticket) ticket;
    return timed.type.pool.firstTasks.add(task, stamp(timed, receipt == Stamps.NO_RECEIPT));
  }

  @Override
  public void handed(
      boolean accepted, Object pool, boolean core, @Nullable Object ticket, long receipt) {
    PoolCapture capture = accepted ? pools.captureOf(pool) : null;
    if (capture != null) {
      (core ? capture.toCoreWorker : capture.toExtraWorker).incrementAndGet();
      if (capture.stamps != null && receipt <= Stamps.DEFERRED) {
        endRejections(capture, capture.stamps);
      }
    } else if (ticket instanceof Ticket && receipt > Stamps.DEFERRED) {
      PoolCapture refusing = ((Ticket) ticket).type.pool;
      if (receipt >= 0) {
        refusing.firstTasks.withdraw(receipt);
      }
      if (!core && refusing.stamps != null) {
        refusing.stamps.noteRejecting(true);
      }
    }
  }
}
