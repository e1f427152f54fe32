package io.poolscope.it.doctor.cases;

import io.poolscope.it.harness.AnotherUser;
import io.poolscope.it.harness.Child;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Required;
import io.poolscope.it.harness.table.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A real server on loopback, in the test's own folder. */
record Postgres(Child process, String url) implements Server {
  static Postgres start(Jvm jvm) {
    Path[] debian =
        IntStream.range(12, 25)
            .mapToObj(version -> Path.of("/usr/lib/postgresql/" + version + "/bin"))
            .toArray(Path[]::new);
    Path data = jvm.folder().resolve("postgres");
    if (AnotherUser.AVAILABLE) {
      AnotherUser.admit(jvm);
    }
    Path initdb = Required.program("initdb", debian);
    jvm.run(command(initdb, "-D", data, "-U", "demo", "-A", "trust", "--no-sync")).succeeded();
    int port = freePort();
    Path postgres = Required.program("postgres", debian);
    Child process =
        jvm.spawn(
            command(postgres, "-D", data, "-h", "127.0.0.1", "-p", port, "-k", "", "-F"),
            Map.of("LC_ALL", "C"));
    process.awaitStderr("ready to accept connections");
    return new Postgres(process, "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=demo");
  }

  static int freePort() {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The server refuses to run as root. */
  private static List<Object> command(Object... words) {
    return AnotherUser.AVAILABLE ? AnotherUser.command(words) : List.of(words);
  }

  /** Once its clients are gone. A killed server would leave its shared memory behind. */
  @Override
  public void close() {
    process.terminate();
    process.awaitExit();
  }
}
