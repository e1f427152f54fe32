package io.poolscope.it.harness;

import java.util.List;
import java.util.stream.Stream;

/** Runs programs as the user "nobody", which only root can do. */
public final class AnotherUser {
  public static final boolean AVAILABLE = System.getProperty("user.name").equals("root");

  private AnotherUser() {}

  /** Lets that user read and write what is now in the test's folder, whatever the umask. */
  public static void admit(Jvm jvm) {
    Required.that(AVAILABLE, "Only root can become another user");
    jvm.run(List.of("chmod", "-R", "a+rwX", jvm.folder())).succeeded();
  }

  public static List<Object> command(Object... words) {
    return Stream.concat(
            Stream.of(
                Required.program("setpriv"), "--reuid=65534", "--regid=65534", "--clear-groups"),
            Stream.of(words))
        .toList();
  }

  /** The command line of the test's JDK, which may be installed where only root can reach it. */
  public static List<Object> java(Jvm jvm, Object... words) {
    Object java = jvm.jdk().tool("java");
    Required.that(
        jvm.run(command("test", "-x", java)).status() == 0, "Another user cannot run " + java);
    return command(Stream.concat(Stream.of(java), Stream.of(words)).toArray());
  }
}
