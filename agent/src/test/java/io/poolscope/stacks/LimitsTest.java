package io.poolscope.stacks;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LimitsTest {
  @Test
  void costlyPausesComeLessOften() {
    TimeBudget budget = new TimeBudget(0.003);
    long paused = 0;
    for (long now = 0; now < 600_000; now += 1000) {
      if (budget.allows(now)) {
        budget.charge(50_000_000, 500_000_000);
        paused += 50;
      }
    }
    assertThat(paused / 600_000.0).isBetween(0.0025, 0.0035);
  }

  @Test
  void samplerThatWasItselfHeldUpIsNotBlindedForLong() {
    TimeBudget budget = new TimeBudget(0.003);
    budget.charge(2_000_000_000, 0);
    assertThat(budget.allows(1000)).isTrue();
  }
}
