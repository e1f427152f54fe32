package io.poolscope.it.doctor.cases;

import io.poolscope.it.harness.Child;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Required;
import io.poolscope.it.harness.table.Server;
import java.util.List;
import java.util.Map;

/** A real server on loopback, which stores nothing. */
record Redis(Child process, int port) implements Server {
  static Redis start(Jvm jvm) {
    int port = Postgres.freePort();
    Child process =
        jvm.spawn(
            List.of(
                Required.program("redis-server"),
                "--bind",
                "127.0.0.1",
                "--port",
                port,
                "--save",
                ""),
            Map.of());
    process.awaitStdout("Ready to accept connections");
    return new Redis(process, port);
  }

  @Override
  public void close() {
    process.terminate();
    process.awaitExit();
  }
}
