package io.poolscope.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * What every test ends with: no hook has failed, and nothing is degraded that it did not expect.
 */
final class AgentHealth {
  private final List<String> expected = new CopyOnWriteArrayList<>();

  void expect(String... parts) {
    expected.addAll(List.of(parts));
  }

  /** Takes any document with an "agent" field. */
  void check(Json document) {
    assertThat(document.count("agent.hookErrors")).as("hookErrors").isZero();
    assertThat(document.texts("agent.degraded"))
        .as("degraded, where %s was expected", expected)
        .filteredOn(sentence -> expected.stream().noneMatch(sentence::contains))
        .isEmpty();
  }
}
