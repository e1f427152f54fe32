package io.poolscope.memory;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.poolscope.lincheck.Interleavings;
import io.poolscope.lincheck.Race;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A request may be refused for another that is refused too, but the books always balance. */
public class MemoryBudgetLincheck {
  public abstract static class BudgetRace extends Race {
    static final long SHARED =
        100L * Stream.of(Store.values()).mapToInt(store -> store.weight).sum();

    /** Of a store with the weight 1. */
    static final long OWN = 100;

    final MemoryBudget budget = new MemoryBudget(2 * SHARED);

    final void assertRoom(Store store, long bytes) {
      assertFalse(budget.isFullFor(store, bytes));
      assertTrue(budget.isFullFor(store, bytes + 1));
    }

    final void useBriefly(Store store, long bytes) {
      if (budget.reserve(store, bytes)) {
        budget.release(store, bytes);
      }
    }
  }

  @Test
  void allComesBackInAnyOrder() {
    Interleavings.check(Balance.class);
  }

  public static final class Balance extends BudgetRace {
    @Override
    public void first() {
      useBriefly(Store.STAMPS, OWN - 10);
    }

    @Override
    public void second() {
      useBriefly(Store.STAMPS, OWN + SHARED);
    }

    @Override
    public void third() {
      useBriefly(Store.HISTORY, OWN + 30);
    }

    @Override
    public void verify() {
      assertRoom(Store.STAMPS, OWN + SHARED);
      assertRoom(Store.HISTORY, OWN + SHARED);
    }
  }

  @Test
  void theSharedHalfIsGivenOnce() {
    Interleavings.check(LastRoom.class);
  }

  public static final class LastRoom extends BudgetRace {
    private boolean firstHasIt;
    private boolean secondHasIt;

    @Override
    public void first() {
      firstHasIt = budget.reserve(Store.STAMPS, OWN + SHARED);
    }

    @Override
    public void second() {
      secondHasIt = budget.reserve(Store.HISTORY, OWN + SHARED);
    }

    @Override
    public void third() {
      assertTrue(budget.reserve(Store.TASK_NOTES, OWN));
    }

    @Override
    public void verify() {
      assertNotEquals(firstHasIt, secondHasIt);
      assertRoom(Store.ARRIVALS, OWN);
    }
  }

  @Test
  void aReservationGivesEachByteBackOnce() {
    Interleavings.check(Closing.class);
  }

  public static final class Closing extends Race {
    private final StoreMeter meter = new StoreMeter(Store.HISTORY);
    private final Reservation reservation = new Reservation(Store.HISTORY);

    public Closing() {
      reservation.add(100);
    }

    @Override
    public void first() {
      reservation.add(10);
      reservation.subtract(100);
    }

    @Override
    public void second() {
      reservation.close();
    }

    @Override
    public void third() {
      reservation.add(1);
      reservation.close();
    }

    @Override
    public void verify() {
      assertEquals(0, meter.bytes());
    }
  }
}
