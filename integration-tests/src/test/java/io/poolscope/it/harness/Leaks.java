package io.poolscope.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

/** Waits for leaked ThreadLocals. */
public final class Leaks {
  private Leaks() {}

  /** Waits for the alarm, and until {@code /leaks} has this field and no other for the pool. */
  public static Json await(Host host, String pool, String field) {
    host.awaitAlarm("threadlocal-leak", pool);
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
