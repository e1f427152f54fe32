package io.poolscope.it.harness;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a test is given: a JDK and a mode, and ways to start processes that end with the test. */
public final class Jvm {
  /** Flags that make a short-lived JVM cheap. */
  public static final List<String> CHEAP =
      List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xshare:auto");

  static final Duration DEADLINE = Duration.ofMinutes(3);

  final AgentHealth health = new AgentHealth();
  private final Jdk jdk;
  private final Mode mode;
  private final SharedHosts shared;
  private final Scope scope = new Scope();
  private final List<Host> hosts = new CopyOnWriteArrayList<>();

  Jvm(Jdk jdk, Mode mode, SharedHosts shared) {
    this.jdk = jdk;
    this.mode = mode;
    this.shared = shared;
  }

  /** For work that is no test method. It ends with the same checks and clean-up as one. */
  public static void use(Jdk jdk, Mode mode, Consumer<Jvm> work) throws IOException {
    try (SharedHosts shared = new SharedHosts()) {
      Jvm jvm = new Jvm(jdk, mode, shared);
      try (Closeable unused = jvm::finish) {
        work.accept(jvm);
      }
    }
  }

  public Jdk jdk() {
    return jdk;
  }

  public Mode mode() {
    return mode;
  }

  /** A scratch folder, which is the working folder of this test's own children. */
  public Path folder() {
    return scope.folder();
  }

  /** Saves a file in that folder, or below it. */
  public void write(String name, String text) throws IOException {
    Path file = folder().resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  /** Lets this test's own JVMs end with sentences in "degraded" that hold one of these parts. */
  public void expectDegraded(String... parts) {
    health.expect(parts);
  }

  Path lastReports() {
    return folder().resolve("last-reports");
  }

  /** Prepares a JVM that runs cases on command, unless it is given another program. */
  public Launch launch() {
    return new Launch(this);
  }

  /** Runs a command of the jar to its end. */
  public Exit poolscope(Object... args) {
    return run(poolscopeCommand(jdk, args));
  }

  /** Runs any program to its end. */
  public Exit run(List<?> command) {
    return spawn(command, Map.of()).awaitExit();
  }

  /** Starts any program, with these variables added to its environment. */
  public Child spawn(List<?> command, Map<String, String> environment) {
    return scope.spawn(command.stream().map(String::valueOf).toList(), environment, DEADLINE);
  }

  public static List<String> poolscopeCommand(Jdk jdk, Object... args) {
    List<String> command = new ArrayList<>(List.of(jdk.tool("java").toString()));
    command.addAll(CHEAP);
    command.addAll(List.of("-jar", Project.JAR.toString()));
    Stream.of(args).map(String::valueOf).forEach(command::add);
    return command;
  }

  Host own(Function<Scope, Host> start) {
    return used(start.apply(scope));
  }

  Host share(Object settings, Function<Scope, Host> start) {
    return used(shared.get(settings, start));
  }

  private Host used(Host host) {
    hosts.add(host);
    return host;
  }

  /** The command line and the last output of each child. */
  public Stream<String> transcripts() {
    return Stream.concat(scope.children().stream(), hosts.stream().map(Host::process))
        .distinct()
        .map(Child::transcript);
  }

  void finish() throws IOException {
    try (scope) {
      hosts.forEach(Host::assertHealthy);
      for (Child child : scope.children()) {
        if (child.isAlive() && child.hasArgument(lastReports().toString())) {
          child.terminate();
          child.awaitExit();
        }
        Path report = lastReports().resolve(child.pid() + ".json");
        if (Files.exists(report)) {
          health.check(Json.parse(Files.readString(report)));
        }
      }
    }
  }
}
