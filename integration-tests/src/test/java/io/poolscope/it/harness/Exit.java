package io.poolscope.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

/** How a process ended, and all that it wrote. */
public record Exit(int status, String stdout, String stderr) {
  /** Fails unless the status is 0. */
  public Exit succeeded() {
    assertThat(status).as("exit status of %s", this).isZero();
    return this;
  }

  public Json json() {
    return Json.parse(stdout);
  }
}
