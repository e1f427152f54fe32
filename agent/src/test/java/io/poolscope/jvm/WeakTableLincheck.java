package io.poolscope.jvm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;

import io.poolscope.lincheck.Interleavings;
import io.poolscope.lincheck.Race;
import io.poolscope.memory.Store;
import io.poolscope.memory.StoreMeter;
import org.jetbrains.kotlinx.lincheck.LinChecker;
import org.jetbrains.kotlinx.lincheck.annotations.Operation;
import org.jetbrains.kotlinx.lincheck.annotations.Param;
import org.jetbrains.kotlinx.lincheck.paramgen.IntGen;
import org.junit.jupiter.api.Test;

/** All entries lie in one bucket, so that every change meets every other. */
public class WeakTableLincheck {
  private static final int BYTES_EACH = 8;

  static final class Numbered extends WeakTable.Entry {
    final int number;

    Numbered(Object key, int number) {
      super(key);
      this.number = number;
    }
  }

  @Test
  void findingAddingAndTakingAreLinearizable() {
    LinChecker.check(
        Operations.class,
        Interleavings.options(100)
            .iterations(15)
            .threads(2)
            .actorsPerThread(2)
            .actorsBefore(2)
            .actorsAfter(2));
  }

  @Param(name = "key", gen = IntGen.class, conf = "0:1")
  @Param(name = "number", gen = IntGen.class, conf = "1:99")
  public static final class Operations {
    private final WeakTable<Numbered> table = new WeakTable<>(1);
    private final Object[] keys = {new Object(), new Object()};

    @Operation
    public boolean add(@Param(name = "key") int key, @Param(name = "number") int number) {
      return table.add(keys[key], new Numbered(keys[key], number));
    }

    @Operation
    public int addIfAbsent(@Param(name = "key") int key, @Param(name = "number") int number) {
      return numberOf(table.addIfAbsent(keys[key], new Numbered(keys[key], number)));
    }

    @Operation
    public int find(@Param(name = "key") int key) {
      return numberOf(table.find(keys[key]));
    }

    @Operation
    public int take(@Param(name = "key") int key) {
      return numberOf(table.take(keys[key]));
    }

    private static int numberOf(Numbered entry) {
      return entry == null ? 0 : entry.number;
    }
  }

  /** The size follows a change by a step, so it is only right at rest. */
  public abstract static class TableRace extends Race {
    private final StoreMeter meter = new StoreMeter(Store.TASK_NOTES);
    final WeakTable<Numbered> table = new WeakTable<>(1, Store.TASK_NOTES, BYTES_EACH);
    final Object key = new Object();

    final void assertSize(int size) {
      assertEquals(size, table.size());
      assertEquals((long) size * BYTES_EACH, meter.bytes());
      table.sweep(entry -> true);
      assertEquals(0, table.size());
      assertEquals(0, meter.bytes());
    }
  }

  @Test
  void ofTwoEntriesForOneObjectOneIsKeptAndPaidFor() {
    Interleavings.check(SameKey.class);
  }

  public static final class SameKey extends TableRace {
    private Numbered ofFirst;
    private Numbered ofSecond;

    @Override
    public void first() {
      ofFirst = table.addIfAbsent(key, new Numbered(key, 1));
    }

    @Override
    public void second() {
      ofSecond = table.addIfAbsent(key, new Numbered(key, 2));
    }

    @Override
    public void verify() {
      assertSame(ofFirst, ofSecond);
      assertSize(1);
    }
  }

  @Test
  void anEntryIsRemovedOnceWhoeverComesForIt() {
    Interleavings.check(Removal.class);
  }

  public static final class Removal extends TableRace {
    private final Object other = new Object();

    @Override
    public void first() {
      table.add(key, new Numbered(key, 1));
      table.takeNewest(key);
    }

    @Override
    public void second() {
      table.add(other, new Numbered(other, 2));
      table.sweep(entry -> entry.number == 1);
    }

    @Override
    public void verify() {
      assertNull(table.find(key));
      assertNotNull(table.find(other));
      assertSize(1);
    }
  }
}
