package io.poolscope.cli;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import net.bytebuddy.agent.ByteBuddyAgent;
import net.bytebuddy.agent.ByteBuddyAgent.AttachmentProvider;

/**
 * The JDK's attach API, which ByteBuddy Agent finds on any version, or else the {@link
 * AttachSocket}.
 */
final class AttachApi {
  // On Java 8 each attempt makes a class loader, and only one of them can load the native library.
  private static final AttachmentProvider.Accessor ACCESSOR = AttachmentProvider.DEFAULT.attempt();

  private AttachApi() {}

  static boolean isInRuntime() {
    return ACCESSOR.isAvailable();
  }

  static void requireAnyWay() {
    if (!AttachSocket.isAvailable()) {
      require();
    }
  }

  static AttachmentProvider.Accessor require() {
    if (!ACCESSOR.isAvailable()) {
      throw new CommandRefused(
          "This Java runtime ("
              + System.getProperty("java.home")
              + ") has no attach API (jdk.attach, or tools.jar on Java 8)."
              + " Run the command with the java of a full JDK, or on Linux with any from version 16, or restart the JVM with -javaagent:poolscope.jar.");
    }
    return ACCESSOR;
  }

  /** The check is here because it needs an attach too, which only the JVM's user may get. */
  static void loadAgent(long pid, String jar, String argument, Consumer<String> warnings)
      throws IOException, InterruptedException {
    MemoryCheck.requireRoom(pid, warnings);
    if (isInRuntime()) {
      ByteBuddyAgent.attach(new File(jar), Long.toString(pid), argument, AttachApi::require);
    } else {
      new AttachSocket(pid).loadAgent(jar, argument);
    }
  }

  /** The innermost message, with no full stop. */
  static String reason(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    return cause.getMessage() == null
        ? cause.toString()
        : cause.getMessage().replaceFirst("[.\\s]+$", "");
  }

  /** The main class or jar of each JVM that announces itself, by pid. */
  static Map<Long, String> listJvms() {
    Map<Long, String> jvms = new TreeMap<>();
    try {
      Class<?> machine = require().getVirtualMachineType();
      Class<?> descriptor =
          Class.forName(machine.getName() + "Descriptor", true, machine.getClassLoader());
      for (Object jvm : (List<?>) machine.getMethod("list").invoke(null)) {
        String command = (String) descriptor.getMethod("displayName").invoke(jvm);
        jvms.put(
            Long.valueOf((String) descriptor.getMethod("id").invoke(jvm)),
            command.split(" ", 2)[0]);
      }
    } catch (ReflectiveOperationException failure) {
      throw new CommandRefused("This JDK cannot list JVMs: " + failure);
    }
    return jvms;
  }
}
