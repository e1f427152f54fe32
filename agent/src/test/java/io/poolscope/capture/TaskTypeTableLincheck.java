package io.poolscope.capture;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import io.poolscope.lincheck.Interleavings;
import io.poolscope.lincheck.Race;
import io.poolscope.memory.Store;
import io.poolscope.memory.StoreMeter;
import io.poolscope.model.PoolOrigin;
import io.poolscope.pool.PoolCatalog;
import io.poolscope.task.TaskType;
import io.poolscope.task.TaskTypes;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A type gets one set of counters and one index, for good. */
public class TaskTypeTableLincheck {
  private static final CaptureContext CONTEXT =
      new CaptureContext(new PoolCatalog(List.of(), List.of()), false, false);
  private static final TaskType MAIL = TaskTypes.named("Mail");
  private static final TaskType REPORT = TaskTypes.named("Report");
  private static final List<TaskType> ALL_BUT_ONE =
      IntStream.range(1, TaskType.MAX_IN_A_POOL)
          .mapToObj(n -> TaskTypes.named("Task" + n))
          .toList();

  public abstract static class TypeRace extends Race {
    private final StoreMeter meter = new StoreMeter(Store.POOLS);
    final PoolCapture pool = new PoolCapture(CONTEXT, null, PoolOrigin.OTHER);
    TaskTypeCounters ofFirst;
    TaskTypeCounters ofSecond;

    final void assertKept(TaskTypeCounters counters) {
      assertSame(counters, pool.types.all()[counters.index]);
      assertSame(counters, pool.types.of(counters.type));
    }

    final void assertTypes(int count) {
      assertKept(ofFirst);
      assertKept(ofSecond);
      assertEquals(count, pool.types.all().length);
      pool.close();
      assertEquals(0, meter.bytes());
    }
  }

  @Test
  void threadsThatMeetNewTypesAgreeOnTheirCounters() {
    Interleavings.check(NewTypes.class);
  }

  public static final class NewTypes extends TypeRace {
    private TaskTypeCounters ofReport;

    @Override
    public void first() {
      ofFirst = pool.types.of(MAIL);
    }

    @Override
    public void second() {
      ofReport = pool.types.of(REPORT);
      ofSecond = pool.types.of(MAIL);
    }

    @Override
    public void verify() {
      assertSame(ofFirst, ofSecond);
      assertKept(ofReport);
      assertTypes(2);
    }
  }

  @Test
  void theLastPlaceGoesToOneTypeAndTheOtherIsSummed() {
    Interleavings.check(LastPlace.class, 100);
  }

  public static final class LastPlace extends TypeRace {
    public LastPlace() {
      ALL_BUT_ONE.forEach(pool.types::of);
    }

    @Override
    public void first() {
      ofFirst = pool.types.of(MAIL);
    }

    @Override
    public void second() {
      ofSecond = pool.types.of(REPORT);
    }

    @Override
    public void verify() {
      assertNotEquals(ofFirst.type == TaskType.OTHER, ofSecond.type == TaskType.OTHER);
      assertTypes(TaskType.MAX_IN_A_POOL + 1);
    }
  }
}
