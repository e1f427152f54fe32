package io.poolscope.capture;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;

import io.poolscope.bootstrap.ThreadLocalHooks;
import io.poolscope.jvm.Threads;
import io.poolscope.lincheck.Interleavings;
import io.poolscope.lincheck.Race;
import io.poolscope.model.PoolOrigin;
import io.poolscope.pool.PoolCatalog;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A thread has one capture, which its pool lists and counts once. */
public class WorkerTableLincheck {
  private static final CaptureContext CONTEXT =
      new CaptureContext(new PoolCatalog(List.of(), List.of()), false, false);
  private static final Thread THREAD = new Thread(() -> {});
  private static final Thread NEIGHBOUR = threadInSlotOf(THREAD);

  private static Thread threadInSlotOf(Thread other) {
    Thread thread;
    do {
      thread = new Thread(() -> {});
    } while ((Threads.idOf(thread) - Threads.idOf(other)) % ThreadLocalHooks.SLOTS != 0);
    return thread;
  }

  public abstract static class WorkerRace extends Race {
    final PoolCapture pool = new PoolCapture(CONTEXT, null, PoolOrigin.OTHER);
    WorkerCapture ofFirst;
    WorkerCapture ofSecond;

    final WorkerCapture enlist(Thread thread) {
      return WorkerTable.addIfAbsent(new WorkerCapture(thread, pool));
    }

    final void assertWorkers(int started, int live) {
      assertEquals(started, pool.workers.started.get());
      assertEquals(started, pool.workers.all.size());
      assertEquals(live, pool.workers.live.get());
    }
  }

  @Test
  void aWorkerAndTheAttachAgreeOnOneCapture() {
    Interleavings.check(Adoption.class);
  }

  public static final class Adoption extends WorkerRace {
    @Override
    public void first() {
      ofFirst = enlist(THREAD);
    }

    @Override
    public void second() {
      ofSecond = enlist(THREAD);
    }

    @Override
    public void verify() {
      assertSame(ofFirst, ofSecond);
      assertSame(ofFirst, pool.workers.all.peek());
      assertWorkers(1, 1);
      WorkerTable.end(ofFirst);
    }
  }

  @Test
  void anEndLeavesTheOtherWorkerOfItsSlot() {
    Interleavings.check(SharedSlot.class);
  }

  public static final class SharedSlot extends WorkerRace {
    @Override
    public void first() {
      ofFirst = enlist(THREAD);
      WorkerTable.end(ofFirst);
    }

    @Override
    public void second() {
      ofSecond = enlist(NEIGHBOUR);
    }

    @Override
    public void verify() {
      assertSame(ofSecond, enlist(NEIGHBOUR));
      assertFalse(WorkerTable.sharesSlot(ofSecond));
      assertWorkers(2, 1);
      WorkerTable.end(ofSecond);
    }
  }

  @Test
  void aThreadFindsItsCaptureUntilItEnds() {
    Interleavings.check(Lifetime.class, 300);
  }

  public static final class Lifetime extends WorkerRace {
    private void live() {
      WorkerCapture worker = enlist(Thread.currentThread());
      assertSame(worker, WorkerTable.current());
      WorkerTable.end(worker);
      assertNull(WorkerTable.current());
    }

    @Override
    public void first() {
      live();
    }

    @Override
    public void second() {
      live();
    }

    @Override
    public void verify() {
      assertWorkers(2, 0);
    }
  }

  @Test
  void aWorkerThatTheCollectorEndsTooIsCountedOutOnce() {
    Interleavings.check(TwoEnds.class);
  }

  public static final class TwoEnds extends WorkerRace {
    private volatile WorkerCapture worker;

    @Override
    public void first() {
      worker = enlist(THREAD);
      WorkerTable.end(worker);
    }

    @Override
    public void second() {
      if (worker != null && !worker.ended) {
        WorkerTable.end(worker);
      }
    }

    @Override
    public void verify() {
      assertWorkers(1, 0);
    }
  }

  @Test
  void aWorkerThatEndsDuringItsAdoptionIsNotFoundAgain() {
    Interleavings.check(EndDuringAdoption.class);
  }

  public static final class EndDuringAdoption extends WorkerRace {
    private volatile Thread thread;
    private volatile boolean adopted;

    @Override
    public void first() {
      thread = Thread.currentThread();
      WorkerCapture worker = WorkerTable.current();
      if (worker != null) {
        WorkerTable.end(worker);
        if (adopted) {
          assertNull(WorkerTable.current());
        }
      }
    }

    @Override
    public void second() {
      if (thread != null) {
        ofSecond = enlist(thread);
        adopted = true;
      }
    }

    @Override
    public void verify() {
      if (ofSecond != null && !ofSecond.ended) {
        WorkerTable.end(ofSecond);
      }
      assertEquals(0, pool.workers.live.get());
    }
  }
}
