package io.poolscope.stacks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.poolscope.model.Activity;
import io.poolscope.model.Cause;
import io.poolscope.model.StackShare;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class StackTallyTest {
  private final StackTally tally = new StackTally();

  private static Activity in(String method) {
    String line = "shop.Cart.pay(Cart.java:3)";
    return new Activity(Cause.CPU, null, line, false, List.of(method, line));
  }

  @AfterEach
  void giveMemoryBack() {
    tally.close();
  }

  @Test
  void aSampleCountsHalfAfterTenSecondsAndNothingAfterAMinute() {
    tally.add(in("old"), 1);
    tally.age(10_000);
    tally.add(in("new"), 1);
    assertThat(tally.shares().get(0).share).isCloseTo(2 / 3.0, within(1e-9));

    tally.age(51_000);
    assertThat(tally.shares()).map(part -> part.activity.stack.get(0)).containsExactly("new");
  }

  @Test
  void pastTheLimitTheLightestKeepTheirLineAndAHeavyNewOneGetsIn() {
    for (int i = 0; i < 3 * StackTally.MAX_STACKS; i++) {
      tally.add(in("method" + i), 2);
    }
    assertThat(tally.shares()).hasSize(StackTally.MAX_STACKS + 1);
    for (int thread = 0; thread < 50; thread++) {
      tally.add(in("incident"), 1);
    }

    List<StackShare> shares = tally.shares();
    assertThat(shares).hasSize(StackTally.MAX_STACKS + 1);
    assertThat(shares.get(0).activity.stack).isEmpty();
    assertThat(shares.get(0).activity.frame).isEqualTo("shop.Cart.pay(Cart.java:3)");
    assertThat(shares.get(1).activity.stack).startsWith("incident");
    assertThat(shares.get(1).share).isCloseTo(50 / 1250.0, within(1e-9));
  }
}
