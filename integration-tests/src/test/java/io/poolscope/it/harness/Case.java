package io.poolscope.it.harness;

/** An instance of a case, which lives in a host. */
public final class Case {
  private final Host host;
  private final String id;

  Case(Host host, String id) {
    this.host = host;
    this.id = id;
  }

  /**
   * Calls a public method, waits for it, and returns its result as text. A throw fails the test.
   */
  public String call(String method, Object... args) {
    return host.command(id, method, args);
  }

  public long count(String method, Object... args) {
    return Long.parseLong(call(method, args));
  }
}
