package io.poolscope.it.harness;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The hosts that the tests of one class share. They end with the class. */
final class SharedHosts implements AutoCloseable {
  private final Scope scope = new Scope();
  private final Map<Object, FutureTask<Host>> hosts = new ConcurrentHashMap<>();

  Host get(Object settings, Function<Scope, Host> start) {
    FutureTask<Host> host =
        hosts.computeIfAbsent(settings, unused -> new FutureTask<>(() -> start.apply(scope)));
    host.run();
    try {
      return host.get();
    } catch (InterruptedException | ExecutionException e) {
      String transcripts =
          scope.children().stream().map(Child::transcript).collect(Collectors.joining("\n"));
      throw new AssertionError("A shared host did not start.\n" + transcripts, e);
    }
  }

  @Override
  public void close() throws IOException {
    scope.close();
  }
}
