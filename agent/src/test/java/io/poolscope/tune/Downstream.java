package io.poolscope.tune;

/** What stands behind a simulated pool. */
interface Downstream {
  /** The share of its full speed at which each of this many tasks at once gets on. */
  double speed(int running, double second);

  /** Whether a task that starts beside this many others fails at once. */
  default boolean refuses(int running) {
    return false;
  }

  Downstream ROOMY = (running, second) -> 1;

  /** As cores, a lock, connections or a peer's own workers do. */
  static Downstream serving(double atOnce) {
    return (running, second) -> Math.min(1, atOnce / running);
  }

  static Downstream collapsingPast(int atOnce) {
    return (running, second) -> Math.min(1, Math.pow((double) atOnce / running, 3));
  }

  static Downstream refusingPast(int atOnce) {
    return new Downstream() {
      @Override
      public double speed(int running, double second) {
        return 1;
      }

      @Override
      public boolean refuses(int running) {
        return running >= atOnce;
      }
    };
  }
}
