package io.poolscope.cli;

import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.bytebuddy.agent.ByteBuddyAgent;
import net.bytebuddy.agent.ByteBuddyAgent.AttachmentProvider;

/** The JDK's attach API, which ByteBuddy Agent finds on any version. */
final class AttachApi {
  private AttachApi() {}

  static AttachmentProvider.Accessor require() {
    AttachmentProvider.Accessor accessor = AttachmentProvider.DEFAULT.attempt();
    if (!accessor.isAvailable()) {
      throw new Refusal(
          "This Java runtime ("
              + System.getProperty("java.home")
              + ") has no attach API (jdk.attach, or tools.jar on Java 8)."
              + " Run the command with the java of a full JDK, or restart the JVM with -javaagent:poolscope.jar.");
    }
    return accessor;
  }

  static void loadAgent(long pid, String jar, String argument) {
    ByteBuddyAgent.attach(new File(jar), Long.toString(pid), argument);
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
      throw new Refusal("This JDK cannot list JVMs: " + failure);
    }
    return jvms;
  }
}
