package demo.load;

/** A task that a priority queue can order. */
public abstract class Ranked implements Runnable, Comparable<Ranked> {
  private final int rank;

  protected Ranked(int rank) {
    this.rank = rank;
  }

  @Override
  public int compareTo(Ranked other) {
    return Integer.compare(rank, other.rank);
  }
}
