package demo.names;

/** A task with a class of its own. */
final class SmsSender implements Runnable {
  @Override
  public void run() {}
}
