package io.poolscope.capture.failure;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.poolscope.lincheck.Interleavings;
import io.poolscope.lincheck.Race;
import io.poolscope.model.PoolOrigin;
import io.poolscope.task.TaskType;
import org.junit.jupiter.api.Test;

/** A failure counts as unread or as swallowed until it is read, and then as neither. */
public class UnreadFailureLincheck {
  public abstract static class FailureRace extends Race {
    private final Object future = new Object();
    final FailureCounters group =
        new FailureCounters(PoolOrigin.OTHER, TaskType.OTHER, "Failure", null, new FailureText());
    final UnreadFailure failure = new UnreadFailure(future, group, null);
  }

  @Test
  void aReadUndoesWhateverCameBefore() {
    Interleavings.check(Read.class);
  }

  public static final class Read extends FailureRace {
    @Override
    public void first() {
      failure.confirm();
    }

    @Override
    public void second() {
      failure.swallow();
    }

    @Override
    public void third() {
      failure.read();
      assertTrue(group.unread.get() >= 0);
    }

    @Override
    public void verify() {
      assertEquals(0, group.unread.get());
      assertEquals(0, group.swallowed.get());
    }
  }

  @Test
  void twoReadersUndoItOnce() {
    Interleavings.check(TwoReaders.class);
  }

  public static final class TwoReaders extends FailureRace {
    public TwoReaders() {
      failure.confirm();
    }

    @Override
    public void first() {
      failure.read();
    }

    @Override
    public void second() {
      failure.read();
    }

    @Override
    public void third() {
      failure.swallow();
    }

    @Override
    public void verify() {
      assertEquals(0, group.unread.get());
      assertEquals(0, group.swallowed.get());
    }
  }

  @Test
  void withoutAReaderItIsSwallowedOnce() {
    Interleavings.check(NoReader.class);
  }

  public static final class NoReader extends FailureRace {
    @Override
    public void first() {
      failure.confirm();
    }

    @Override
    public void second() {
      failure.swallow();
    }

    @Override
    public void verify() {
      assertEquals(1, group.unread.get() + group.swallowed.get());
      failure.swallow();
      assertEquals(0, group.unread.get());
      assertEquals(1, group.swallowed.get());
    }
  }
}
