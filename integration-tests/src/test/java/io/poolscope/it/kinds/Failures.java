package io.poolscope.it.kinds;

import static org.assertj.core.api.Assertions.assertThat;

import demo.Heap;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import java.util.List;

/** The failures of one pool, as the agent lists them. */
final class Failures {
  private Failures() {}

  /** Collects garbage until the pool has this many failures, of which so many are swallowed. */
  static List<Json> await(Host host, String pool, long count, long swallowed) {
    Case heap = host.create(Heap.class);
    Eventually.holds(
        () -> {
          heap.call("collect");
          List<Json> groups = of(host, pool);
          assertThat(List.of(sum(groups, "count"), sum(groups, "swallowed"), sum(groups, "unread")))
              .as("count, swallowed and unread in %s", groups)
              .containsExactly(count, swallowed, 0L);
        });
    return of(host, pool);
  }

  private static List<Json> of(Host host, String pool) {
    return host.get("/failures").where("failures", "pool", pool);
  }

  private static long sum(List<Json> groups, String field) {
    return groups.stream().mapToLong(group -> group.count(field)).sum();
  }
}
