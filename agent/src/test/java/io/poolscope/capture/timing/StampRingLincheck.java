package io.poolscope.capture.timing;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.poolscope.lincheck.Interleavings;
import org.junit.jupiter.api.Test;

/** No stamp is lost, taken twice or given to another task. */
public class StampRingLincheck {
  @Test
  void twoThreadsGrowItAtOnce() {
    Interleavings.check(Growth.class);
  }

  public static final class Growth extends RingRace {
    public Growth() {
      addFirst(3);
    }

    @Override
    public void first() {
      add(3);
      add(4);
    }

    @Override
    public void second() {
      add(5);
      add(6);
    }

    @Override
    public void verify() {
      claim(0, 1, 2, 3, 4, 5, 6);
      assertMemoryIsGivenBack();
    }
  }

  @Test
  void aSlotIsUsedAgainWhileItIsRead() {
    Interleavings.check(WrapAround.class);
  }

  public static final class WrapAround extends RingRace {
    public WrapAround() {
      addFirst(4);
    }

    @Override
    public void first() {
      claim(0);
      add(4);
    }

    @Override
    public void second() {
      claim(1);
      add(5);
      claim(5);
    }

    @Override
    public void verify() {
      assertGone(0, 1, 5);
      claim(2, 3, 4);
      assertMemoryIsGivenBack();
    }
  }

  @Test
  void aSegmentIsNotDroppedWhileItCanStillTakeAStamp() {
    Interleavings.check(Succession.class);
  }

  public static final class Succession extends RingRace {
    public Succession() {
      addFirst(4);
    }

    @Override
    public void first() {
      add(4);
    }

    @Override
    public void second() {
      claim(0, 1, 2, 3);
      assertGone(0);
      add(5);
      claim(5);
    }

    @Override
    public void verify() {
      claim(4);
      assertMemoryIsGivenBack();
    }
  }

  @Test
  void twoRunsOfOneObjectGetAStampEach() {
    Interleavings.check(SameTask.class);
  }

  public static final class SameTask extends RingRace {
    private long ofFirst;
    private long ofSecond;

    public SameTask() {
      ring.add(tasks[0], 1);
      ring.add(tasks[0], 2);
    }

    @Override
    public void first() {
      ofFirst = ring.claim(tasks[0]);
    }

    @Override
    public void second() {
      ofSecond = ring.claim(tasks[0]);
    }

    @Override
    public void verify() {
      assertEquals(1, Math.min(ofFirst, ofSecond));
      assertEquals(2, Math.max(ofFirst, ofSecond));
      assertGone(0);
      assertMemoryIsGivenBack();
    }
  }

  @Test
  void aWithdrawalTakesItsOwnStampThoughTheRingHasGrown() {
    Interleavings.check(Withdrawal.class);
  }

  public static final class Withdrawal extends RingRace {
    @Override
    public void first() {
      ring.withdraw(add(0));
    }

    @Override
    public void second() {
      for (int task = 1; task <= 5; task++) {
        add(task);
      }
    }

    @Override
    public void verify() {
      assertGone(0);
      claim(1, 2, 3, 4, 5);
      assertMemoryIsGivenBack();
    }
  }

  @Test
  void aSlotsOldTaskIsNotPutBackByTheRelease() {
    Interleavings.check(Release.class);
  }

  public static final class Release extends RingRace {
    public Release() {
      addFirst(4);
    }

    @Override
    public void first() {
      ring.releaseTasks();
    }

    @Override
    public void second() {
      claim(0);
      add(4);
    }

    @Override
    public void third() {
      claim(1);
    }

    @Override
    public void verify() {
      assertGone(0, 1);
      claim(2, 3, 4);
      assertMemoryIsGivenBack();
    }
  }

  @Test
  void aRingThatShrinksKeepsWhatIsAddedMeanwhile() {
    Interleavings.check(Shrinking.class);
  }

  public static final class Shrinking extends RingRace {
    public Shrinking() {
      addFirst(5);
      claim(0, 1, 2, 3, 4);
      ring.releaseTasks();
    }

    @Override
    public void first() {
      ring.releaseTasks();
    }

    @Override
    public void second() {
      add(5);
      add(6);
      claim(5);
    }

    @Override
    public void verify() {
      claim(6);
      assertMemoryIsGivenBack();
    }
  }

  @Test
  void aCloseDuringGrowthGivesAllMemoryBack() {
    Interleavings.check(Closing.class);
  }

  public static final class Closing extends RingRace {
    public Closing() {
      addFirst(4);
    }

    @Override
    public void first() {
      add(4);
    }

    @Override
    public void second() {
      ring.close();
    }

    @Override
    public void verify() {
      assertEquals(0, meter.bytes());
    }
  }
}
