package demo.attach;

import java.lang.reflect.Field;
import java.util.Set;
import java.util.TreeSet;

/** What an application can see of its own JVM. */
public final class Introspection {
  /** The live threads, but for the driver's and those whose name starts as given. */
  public Set<String> threadsOtherThan(String prefix) {
    Set<String> names = new TreeSet<>();
    Thread.getAllStackTraces().keySet().forEach(thread -> names.add(thread.getName()));
    names.removeIf(
        name ->
            name.startsWith("command-")
                || name.startsWith(prefix)
                || name.equals("Attach Listener"));
    return names;
  }

  /** Whether the private fields of this class of the JDK are open to the application. */
  public boolean canReflectInto(String className, String field)
      throws ReflectiveOperationException {
    Field hidden = Class.forName(className).getDeclaredField(field);
    try {
      hidden.setAccessible(true);
      return true;
    } catch (RuntimeException closed) {
      return false;
    }
  }
}
