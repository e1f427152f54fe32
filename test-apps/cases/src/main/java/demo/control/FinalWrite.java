package demo.control;

import java.lang.reflect.Field;
import java.util.concurrent.LinkedBlockingQueue;

/** Tells whether reflection sets a final field of the JDK's. It needs the package to be open. */
public final class FinalWrite {
  public boolean isRefused() throws NoSuchFieldException {
    Field capacity = LinkedBlockingQueue.class.getDeclaredField("capacity");
    capacity.setAccessible(true);
    try {
      capacity.set(new LinkedBlockingQueue<>(1), 2);
      return false;
    } catch (IllegalAccessException refused) {
      return true;
    }
  }
}
