package io.poolscope.capture.timing;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.poolscope.jvm.PrivateFields;
import io.poolscope.lincheck.Interleavings;
import io.poolscope.lincheck.Race;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;

/** No stamp is left behind for a later submission of the same object. */
public class FifoStampsLincheck {
  /** Only its length is read, and a real queue would take a lock. */
  static final class CountedQueue extends ArrayList<Object> {
    private static final long serialVersionUID = 1;

    int count;
  }

  @Test
  void aTaskThatStartsBeforeItsDeferredStampLeavesNone() {
    Interleavings.check(Deferred.class);
  }

  /** A queue of one place has rejected a task, and has room again just in time for the next. */
  public static final class Deferred extends Race {
    private static final long EARLIER = Stamp.of(1, 0, 0);
    private static final long LATER = Stamp.of(2, 0, 0);

    private final CountedQueue queue = new CountedQueue();
    private final FifoStamps stamps =
        new FifoStamps(
            queue, PrivateFields.find(CountedQueue.class, "count"), workers -> true, 4096);
    private final Object task = new Object();
    private final long receipt;

    public Deferred() {
      queue.count = 1;
      stamps.noteRejecting(true);
      long deferred = stamps.deferIfFull();
      receipt = deferred == Stamps.NO_RECEIPT ? stamps.add(task, EARLIER) : deferred;
      stamps.claim(new Object(), true);
    }

    @Override
    public void first() {
      if (receipt <= Stamps.DEFERRED) {
        stamps.noteRejecting(false);
        stamps.addDeferred(task, EARLIER, receipt);
      } else {
        stamps.offered(true, task, receipt);
      }
    }

    @Override
    public void second() {
      queue.count = 0;
      stamps.claim(task, true);
    }

    @Override
    public void verify() {
      stamps.add(task, LATER);
      assertEquals(LATER, stamps.claim(task, true));
      stamps.close();
    }
  }
}
