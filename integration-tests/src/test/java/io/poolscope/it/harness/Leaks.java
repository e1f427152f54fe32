package io.poolscope.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

/** Waits for leaked ThreadLocals. */
public final class Leaks {
  private Leaks() {}

  /** Waits for the alarm, and until {@code /leaks} has this field and no other for the pool. */
  public static Json await(Host host, String pool, String field) {
    // One leak is one finding, under the first of its pools.
    host.await(
        "/findings",
        all ->
            assertThat(new Findings(all).ofRule("threadlocal-leak"))
                .anyMatch(
                    leak ->
                        leak.text("pool").equals(pool) || leak.texts("otherPools").contains(pool)));
    return host.await(
            "/leaks",
            all ->
                assertThat(all.where("leaks", "pool", pool))
                    .isNotEmpty()
                    .allSatisfy(leak -> assertThat(leak.text("threadLocal")).isEqualTo(field)))
        .where("leaks", "pool", pool)
        .get(0);
  }
}
