package io.poolscope.it.doctor;

import io.poolscope.it.harness.Child;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Required;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A real server on loopback, in the test's own folder. */
record Postgres(Child process, String url) implements AutoCloseable {
  static Postgres start(Jvm jvm) throws IOException {
    Path[] debian =
        IntStream.range(12, 25)
            .mapToObj(version -> Path.of("/usr/lib/postgresql/" + version + "/bin"))
            .toArray(Path[]::new);
    Path data = Files.createDirectory(jvm.folder().resolve("postgres")).resolve("data");
    // The server refuses to run as root, and the user that stands in needs a way to its folder.
    boolean root = System.getProperty("user.name").equals("root");
    if (root) {
      Files.setPosixFilePermissions(jvm.folder(), PosixFilePermissions.fromString("rwx--x--x"));
      Files.setPosixFilePermissions(data.getParent(), PosixFilePermissions.fromString("rwxrwxrwx"));
    }
    Path initdb = Required.program("initdb", debian);
    jvm.run(command(root, initdb, "-D", data, "-U", "demo", "-A", "trust", "--no-sync"))
        .succeeded();
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Path postgres = Required.program("postgres", debian);
    Child process =
        jvm.spawn(
            command(root, postgres, "-D", data, "-h", "127.0.0.1", "-p", port, "-k", "", "-F"),
            Map.of("LC_ALL", "C"));
    process.awaitStderr("ready to accept connections");
    return new Postgres(process, "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=demo");
  }

  private static List<Object> command(boolean root, Object... words) {
    List<Object> command = new ArrayList<>();
    if (root) {
      command.addAll(
          List.of(Required.program("setpriv"), "--reuid=65534", "--regid=65534", "--clear-groups"));
    }
    command.addAll(List.of(words));
    return command;
  }

  /** Once its clients are gone. A killed server would leave its shared memory behind. */
  @Override
  public void close() {
    process.terminate();
    process.awaitExit();
  }
}
