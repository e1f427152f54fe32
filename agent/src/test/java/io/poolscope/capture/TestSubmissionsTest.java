package io.poolscope.capture;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class TestSubmissionsTest {
  private final TestSubmissions submissions = new TestSubmissions();
  private final Object task = new Object();
  private final TestRun first = new TestRun("A.first");
  private final TestRun second = new TestRun("A.second");

  @Test
  void aTaskObjectThatTestsUseInTurnHasEachOnesName() {
    submissions.add(task, first);
    submissions.add(task, first);
    assertThat(submissions.take(task)).isSameAs(first);
    assertThat(submissions.take(task)).isSameAs(first);
    submissions.add(task, second);
    assertThat(submissions.take(task)).isSameAs(second);
    assertThat(submissions.take(task)).isNull();
  }

  @Test
  void oneThatWaitsForSeveralSubmittersHasNone() {
    for (TestRun other : Arrays.asList(second, null)) {
      submissions.add(task, other);
      submissions.add(task, first);
      assertThat(submissions.take(task)).isNull();
      assertThat(submissions.take(task)).isNull();
    }
  }
}
