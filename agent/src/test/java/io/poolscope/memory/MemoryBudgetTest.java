package io.poolscope.memory;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
  private static final int BYTES = 1 << 20;

  private final MemoryBudget budget = new MemoryBudget(BYTES);

  @Test
  void allStoresTogetherStayWithinItAndUseNearlyAll() {
    long taken = 0;
    for (Store store : Store.values()) {
      taken += fill(store);
    }
    assertThat(taken).isBetween(BYTES * 99L / 100, (long) BYTES);
  }

  @Test
  void aGreedyStoreLeavesEveryOtherItsOwnPart() {
    assertThat(fill(Store.TASK_CLASSES)).isGreaterThan(BYTES / 2);
    assertThat(fill(Store.ROWS)).isGreaterThan(BYTES / 20);
    assertThat(fill(Store.STAMPS)).isGreaterThan(BYTES / 60);
  }

  @Test
  void picturesTakeNothingOfTheSharedHalf() {
    assertThat(fill(Store.STACK_SHARES) + fill(Store.PEAK_HISTORY)).isBetween(1L, BYTES / 16L);
    assertThat(fill(Store.HISTORY)).isGreaterThan(BYTES / 2);
  }

  @Test
  void whatOneGivesBackAnotherCanHave() {
    long taken = fill(Store.STAMPS);
    assertThat(budget.isFullFor(Store.HISTORY, BYTES / 4)).isTrue();

    budget.release(Store.STAMPS, taken);

    assertThat(fill(Store.HISTORY)).isEqualTo(taken);
  }

  private long fill(Store store) {
    long taken = 0;
    while (budget.reserve(store, 100)) {
      taken += 100;
    }
    return taken;
  }
}
