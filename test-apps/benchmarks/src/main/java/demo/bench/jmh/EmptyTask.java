package demo.bench.jmh;

/** Made anew for each submission, as real tasks are. */
final class EmptyTask implements Runnable {
  @Override
  public void run() {}
}
