package io.poolscope.cli;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Array;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Optional;

/** Sends SIGQUIT, for which Java has no API. */
final class QuitSignal {
  private static final int SIGQUIT = 3;
  private static final String FOREIGN = "java.lang.foreign.";

  private QuitSignal() {}

  static void send(long pid) throws IOException, InterruptedException {
    boolean isSent;
    if (Files.isExecutable(Paths.get("/bin/sh"))) {
      isSent =
          new ProcessBuilder("/bin/sh", "-c", "kill -" + SIGQUIT + " " + pid).start().waitFor()
              == 0;
    } else {
      isSent = callKill((int) pid) == 0;
    }
    if (!isSent) {
      throw new IOException("this user may not send it a signal");
    }
  }

  /** For an image with no shell. The foreign function API has this form from Java 21. */
  private static int callKill(int pid) throws IOException {
    MethodHandle kill;
    try {
      Class<?> linkers = Class.forName(FOREIGN + "Linker");
      Class<?> layouts = Class.forName(FOREIGN + "MemoryLayout");
      Class<?> descriptors = Class.forName(FOREIGN + "FunctionDescriptor");
      Object linker = linkers.getMethod("nativeLinker").invoke(null);
      Object lookup = linkers.getMethod("defaultLookup").invoke(linker);
      Optional<?> address =
          (Optional<?>)
              Class.forName(FOREIGN + "SymbolLookup")
                  .getMethod("find", String.class)
                  .invoke(lookup, "kill");
      Object integer = Class.forName(FOREIGN + "ValueLayout").getField("JAVA_INT").get(null);
      Object[] parameters = (Object[]) Array.newInstance(layouts, 2);
      Arrays.fill(parameters, integer);
      Object descriptor =
          descriptors
              .getMethod("of", layouts, parameters.getClass())
              .invoke(null, integer, parameters);
      Object options = Array.newInstance(Class.forName(FOREIGN + "Linker$Option"), 0);
      kill =
          (MethodHandle)
              linkers
                  .getMethod(
                      "downcallHandle",
                      Class.forName(FOREIGN + "MemorySegment"),
                      descriptors,
                      options.getClass())
                  .invoke(
                      linker, address.orElseThrow(NoSuchMethodException::new), descriptor, options);
    } catch (ReflectiveOperationException beforeJava21) {
      throw new CommandRefused(
          "There is no /bin/sh here to send JVM "
              + pid
              + " the signal that opens an attach, and Java cannot before version 21."
              + " Run the command from a container that shares its processes, as kubectl debug makes one,"
              + " or start the JVM with -XX:+StartAttachListener.");
    }
    try {
      return (int) kill.invokeExact(pid, SIGQUIT);
    } catch (Throwable failure) {
      throw new IOException(failure);
    }
  }
}
