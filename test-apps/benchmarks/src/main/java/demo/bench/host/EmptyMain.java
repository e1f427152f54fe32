package demo.bench.host;

/** The program whose start-up is timed. */
public final class EmptyMain {
  private EmptyMain() {}

  public static void main(String[] args) {}
}
