package io.poolscope.capture.timing;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.poolscope.capture.delta.PackedTimings;
import io.poolscope.lincheck.Interleavings;
import io.poolscope.lincheck.Race;
import io.poolscope.memory.Store;
import io.poolscope.memory.StoreMeter;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each timing is read exactly once, and the buffers' memory goes back. */
public class PoolTimingsLincheck {
  /** The timings are the numbers from 1 up. */
  public abstract static class TimingRace extends Race {
    private final StoreMeter meter = new StoreMeter(Store.UNMERGED_TIMINGS);
    final PoolTimings timings = new PoolTimings(new CollectorSignal());
    final List<PackedTimings> read = new ArrayList<>();

    final void assertReadOnce(int count) {
      timings.drainTo(read);
      int[] times = new int[count + 1];
      for (PackedTimings some : read) {
        for (int i = 0; i < some.size(); i++) {
          times[some.get(i)]++;
        }
      }
      for (int timing = 0; timing <= count; timing++) {
        assertEquals(timing == 0 ? 0 : 1, times[timing]);
      }
      assertEquals(0, meter.bytes());
    }
  }

  @Test
  void aWorkerWrapsAndReplacesItsBufferWhileItIsRead() {
    Interleavings.check(OfAWorker.class);
  }

  public static final class OfAWorker extends TimingRace {
    private volatile TimingBuffer buffer = new TimingBuffer(2);

    @Override
    public void first() {
      for (int timing = 1; timing <= 5; timing++) {
        if (!buffer.offer(timing)) {
          buffer = timings.replace(buffer, timing);
        }
      }
    }

    @Override
    public void second() {
      buffer.copyNewTo(read);
      timings.drainTo(read);
      buffer.copyNewTo(read);
    }

    @Override
    public void verify() {
      buffer.copyNewTo(read);
      assertReadOnce(5);
    }
  }

  @Test
  void otherThreadsShareABufferWhileItIsRead() {
    Interleavings.check(OfOtherThreads.class);
  }

  public static final class OfOtherThreads extends TimingRace {
    public OfOtherThreads() {
      timings.add(1, 2);
    }

    @Override
    public void first() {
      timings.add(3, 4);
    }

    @Override
    public void second() {
      timings.add(5, 6);
    }

    @Override
    public void third() {
      timings.drainTo(read);
    }

    @Override
    public void verify() {
      assertReadOnce(6);
    }
  }

  @Test
  void fullBuffersArePushedWhileTheStackIsTaken() {
    Interleavings.check(FullBuffers.class);
  }

  public static final class FullBuffers extends TimingRace {
    private final TimingBuffer ofFirst = new TimingBuffer(1);
    private final TimingBuffer ofSecond = new TimingBuffer(1);
    private TimingBuffer nextOfFirst;
    private TimingBuffer nextOfSecond;

    public FullBuffers() {
      ofFirst.offer(1);
      ofSecond.offer(2);
    }

    @Override
    public void first() {
      nextOfFirst = timings.replace(ofFirst, 3);
    }

    @Override
    public void second() {
      nextOfSecond = timings.replace(ofSecond, 4);
      timings.drainTo(read);
    }

    @Override
    public void verify() {
      nextOfFirst.copyNewTo(read);
      nextOfSecond.copyNewTo(read);
      assertReadOnce(4);
    }
  }
}
