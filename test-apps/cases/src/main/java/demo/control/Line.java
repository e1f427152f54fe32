package demo.control;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;

/** The queues that a pool may have. */
public enum Line {
  LINKED,
  DEQUE,
  ARRAY,
  UNBOUNDED,
  SYNCHRONOUS,
  SUBCLASS;

  public BlockingQueue<Runnable> of(int capacity) {
    switch (this) {
      case LINKED:
        return new LinkedBlockingQueue<>(capacity);
      case DEQUE:
        return new LinkedBlockingDeque<>(capacity);
      case ARRAY:
        return new ArrayBlockingQueue<>(capacity);
      case UNBOUNDED:
        return new LinkedBlockingQueue<>();
      case SYNCHRONOUS:
        return new SynchronousQueue<>();
      default:
        return new OwnQueue(capacity);
    }
  }

  @SuppressWarnings("serial") // It is never serialised.
  private static final class OwnQueue extends LinkedBlockingQueue<Runnable> {
    OwnQueue(int capacity) {
      super(capacity);
    }
  }
}
