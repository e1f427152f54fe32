package demo.names;

import java.util.concurrent.Callable;

/** A callable with a class of its own. */
final class PriceQuery implements Callable<Integer> {
  @Override
  public Integer call() {
    return 1;
  }
}
