package io.poolscope.it.harness;

import demo.Driver;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The settings of a JVM that is about to start. Later flags and options override earlier ones. */
public final class Launch {
  private static final Duration LONG_DEADLINE = Duration.ofMinutes(20);

  private final Jvm jvm;
  private final List<String> flags = new ArrayList<>(Jvm.CHEAP);
  private final List<String> through = new ArrayList<>();
  private final List<String> flagsAfterAgent = new ArrayList<>();
  private final List<Path> classPath = new ArrayList<>(List.of(Project.CASES));
  private final Map<String, String> options = new LinkedHashMap<>(Map.of("port", "0"));
  private final Map<String, String> environment = new HashMap<>();
  private List<String> program = List.of(Driver.class.getName());
  private String readyLine = "^ready$";
  private Path java;
  private Path agentJar = Project.JAR;
  private boolean withAgent = true;
  private Duration deadline = Jvm.DEADLINE;

  Launch(Jvm jvm) {
    this.jvm = jvm;
    java = jvm.jdk().tool("java");
    flags.addAll(List.of("-Xmx128m", "-Dfile.encoding=UTF-8"));
  }

  /** JVM flags, which stand before {@code -javaagent}. */
  public Launch flags(String... more) {
    flags.addAll(List.of(more));
    return this;
  }

  public Launch flagsAfterAgent(String... more) {
    flagsAfterAgent.addAll(List.of(more));
    return this;
  }

  /** Leaves the collector, the compilers and the heap to the JVM. Call it before {@link #flags}. */
  public Launch fullSpeed() {
    flags.removeIf(flag -> Jvm.CHEAP.contains(flag) || flag.startsWith("-Xmx"));
    return this;
  }

  /** Compiles with C2 alone, so that a short test reaches it, and uses this collector. */
  public Launch optimizing(FullSpeed collector) {

    return fullSpeed().flags("-XX:-TieredCompilation", collector.flag, "-Xmx512m");
  }

  /** An agent option. The port is 0 unless it is set here. */
  public Launch option(String name, Object value) {
    options.put(name, value.toString());
    return this;
  }

  public Launch environment(String name, String value) {
    environment.put(name, value);
    return this;
  }

  /** Adds dependencies of the cases to the class path, each by its artifact id. */
  public Launch libraries(String... artifactIds) {
    Stream.of(artifactIds).map(Project::library).forEach(classPath::add);
    return this;
  }

  public Launch classPath(Path... entries) {
    classPath.addAll(List.of(entries));
    return this;
  }

  /** Another program than the driver: a main class or {@code -jar} and a file, then arguments. */
  public Launch program(Object... words) {
    program =
        Stream.of(words).map(w -> w instanceof Class<?> c ? c.getName() : w.toString()).toList();
    return this;
  }

  /** The line on stdout by which the program says that it is ready, if that is not "ready". */
  public Launch readyWhen(String regex) {
    readyLine = regex;
    return this;
  }

  /** Another launcher than that of the test's JDK. */
  public Launch java(Path launcher) {
    java = launcher;
    return this;
  }

  /** Starts the JVM through this command, which must exec its arguments. */
  public Launch through(Object... words) {
    Stream.of(words).map(String::valueOf).forEach(through::add);
    return this;
  }

  /** Another copy of the jar for {@code -javaagent}. */
  public Launch agentJar(Path copy) {
    agentJar = copy;
    return this;
  }

  /** Starts without the agent, in either mode, until the test calls {@link Host#attach}. */
  public Launch withoutAgent() {
    withAgent = false;
    return this;
  }

  /** In attach mode, leaves the attach to {@link Host#attachIfAbsent}, so that pools are older. */
  public Launch attachLate() {
    withAgent = jvm.mode() == Mode.PREMAIN;
    return this;
  }

  /** For a test that takes minutes, at least on a busy machine. */
  public Launch longLived() {
    deadline = LONG_DEADLINE;
    return this;
  }

  /** Starts a JVM for this test alone, and returns when the program is ready and has the agent. */
  public Host start() {
    if (options.get("port").equals("off")) {
      reportAtExit();
    }
    return jvm.own(scope -> start(scope, deadline, jvm.health));
  }

  /**
   * Like {@link #start}, but all tests of the class that ask for the same settings get the same
   * JVM, at the same time. Each must keep to pools of its own.
   */
  public Host shared() {
    List<Object> settings = List.of(words(), environment, options, jvm.mode(), withAgent);
    return jvm.share(settings, scope -> start(scope, LONG_DEADLINE, new AgentHealth()));
  }

  /** The command line, for a program that is never ready because it just runs to its end. */
  public List<String> command() {
    reportAtExit();
    return words();
  }

  /** The test's last check reads it, where there is no port to ask. */
  private void reportAtExit() {
    if (withAgent && jvm.mode() == Mode.PREMAIN) {
      options.putIfAbsent("report", jvm.lastReports().resolve("%p.json").toString());
    }
  }

  private List<String> words() {
    List<String> command = new ArrayList<>(through);
    command.add(java.toString());
    command.addAll(flags);
    if (withAgent && jvm.mode() == Mode.PREMAIN) {
      command.add("-javaagent:" + agentJar + "=" + agentString());
    }
    command.addAll(flagsAfterAgent);
    command.add("-cp");
    command.add(
        classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
    command.addAll(program);
    return command;
  }

  private Host start(Scope scope, Duration limit, AgentHealth health) {
    Child process = scope.spawn(words(), environment, limit);
    process.awaitStdout(readyLine);
    Host host = new Host(process, scope, jvm.jdk(), agentString(), health);
    if (withAgent && jvm.mode() == Mode.ATTACH) {
      host.attach();
    } else if (withAgent && !options.get("port").equals("off")) {
      host.awaitListening();
    }
    return host;
  }

  private String agentString() {
    return options.entrySet().stream()
        .map(option -> option.getKey() + "=" + option.getValue())
        .collect(Collectors.joining(","));
  }
}
