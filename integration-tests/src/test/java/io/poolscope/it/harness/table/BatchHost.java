package io.poolscope.it.harness.table;

import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The JVM of a batch, with the programs and the servers that its rows share. */
final class BatchHost implements AutoCloseable {
  final Batch batch;
  final Jvm jvm;
  private final Map<List<?>, Case> programs = new HashMap<>();
  private final Map<Class<?>, Server> servers = new HashMap<>();
  private @Nullable Host host;

  BatchHost(Batch batch, Jvm jvm) {
    this.batch = batch;
    this.jvm = jvm;
  }

  Host launch() {
    Launch launch = jvm.launch().attachLate().longLived();
    batch.rows().stream()
        .flatMap(row -> row.libraries.stream())
        .distinct()
        .forEach(launch::libraries);
    batch.rows().forEach(row -> row.settings.accept(launch));
    host = launch.start();
    return host;
  }

  Host host() {
    return Objects.requireNonNull(host, "The JVM has not started");
  }

  Case program(String type, Object... args) {
    return programs.computeIfAbsent(List.of(type, List.of(args)), key -> host().create(type, args));
  }

  <S extends Server> S server(Class<S> type, Function<Jvm, S> start) {
    return type.cast(servers.computeIfAbsent(type, key -> start.apply(jvm)));
  }

  /** A server ends only once its clients are gone. */
  @Override
  public void close() {
    if (servers.isEmpty()) {
      return;
    }
    try {
      host().exit();
    } finally {
      host().process().close();
      servers.values().forEach(Server::close);
    }
  }
}
