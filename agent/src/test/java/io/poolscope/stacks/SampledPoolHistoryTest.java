package io.poolscope.stacks;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.kind.carriers.CarriersKind;
import io.poolscope.model.Activity;
import io.poolscope.model.Cause;
import io.poolscope.model.Occupation;
import io.poolscope.model.SampledPool;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SampledPoolHistoryTest {
  private final GroupHistory group = new GroupHistory("loops", true, false, 0);
  private final TrackedThread loop = new TrackedThread(1);
  private final SampledPoolHistory history = new SampledPoolHistory(new CarriersKind().adapter());
  private long now;

  @Test
  void aLookThatReadsNoStackDoesNotClearALoopThatWasLatelyBlocked() {
    for (int i = 0; i < SampledPool.LOOKS; i++) {
      look(Occupation.WORKING);
    }
    look(Occupation.IDLE);
    for (int i = 0; i < SampledPool.LOOKS; i++) {
      look(null);
    }
    assertThat(heldLooks()).isEqualTo(SampledPool.LOOKS - 1);

    for (int i = 0; i < SampledPool.LOOKS; i++) {
      look(Occupation.IDLE);
    }
    assertThat(heldLooks()).isZero();
  }

  /** The loop has moved. With null, there is no time for its stack. */
  private void look(@Nullable Occupation seen) {
    now += 1000;
    loop.look(Thread.State.RUNNABLE, now * 1000, now);
    if (seen != null) {
      Activity activity = new Activity(Cause.REMOTE_CALL, null, null, false, List.of());
      loop.read(group.places.of(activity, seen, null), now);
    }
    history.conclude(List.of(loop), group.places.count(List.of(loop)), now);
  }

  private int heldLooks() {
    return history.describe(group.tick("loops", 1), 0).heldLooks;
  }

  @AfterEach
  void giveMemoryBack() {
    group.close();
  }
}
