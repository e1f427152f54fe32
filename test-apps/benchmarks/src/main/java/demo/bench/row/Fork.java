package demo.bench.row;

import demo.bench.jmh.TakesTurns;
import demo.bench.jmh.WatchedPools;
import demo.bench.jvm.Contender;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.regex.Pattern;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * One JMH fork, which runs an iteration only when it is told to. Several are up at once and take
 * short turns, so that all of them meet the same busy and quiet moments of the machine.
 */
final class Fork implements AutoCloseable {
  private static final TimeValue TURN = TimeValue.milliseconds(30);
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  /** A score for each turn. The bytes are the mean, over all threads, the agent's too. */
  record Figures(List<Double> scores, double bytesPerOperation) {}

  private final FutureTask<RunResult> run;
  private final Socket turns;

  static {
    // JMH refuses to run beside another JMH.
    System.setProperty("jmh.ignoreLock", "true");
  }

  Fork(
      Plan plan,
      Contender contender,
      Class<?> benchmarks,
      String method,
      Map<String, String> parameters)
      throws IOException {
    try (ServerSocket door = listen()) {
      ChainedOptionsBuilder options =
          new OptionsBuilder()
              .include(Pattern.quote(benchmarks.getName() + "." + method) + "$")
              .forks(1)
              .jvmArgs(jvmOptions(plan, contender, door.getLocalPort()))
              .warmupIterations(warmUpTurns(plan))
              .warmupTime(TURN)
              .measurementIterations(turns(plan) - warmUpTurns(plan))
              .measurementTime(TURN)
              .addProfiler(TakesTurns.class)
              .addProfiler(GCProfiler.class)
              .shouldFailOnError(true)
              .verbosity(VerboseMode.SILENT);
      parameters.forEach(options::param);
      run = new FutureTask<>(new Runner(options.build())::runSingle);
      new Thread(run, "jmh-" + contender).start();
      door.setSoTimeout((int) PATIENCE.toMillis());
      turns = door.accept();
      turns.setSoTimeout((int) PATIENCE.toMillis());
    }
  }

  static int turns(Plan plan) {
    return warmUpTurns(plan) + plan.pick(100, 40);
  }

  private static int warmUpTurns(Plan plan) {
    return (int) (plan.duration(3, 2).toMillis() / TURN.getTime());
  }

  void takeTurn() throws IOException, ExecutionException, InterruptedException {
    turns.getOutputStream().write(0);
    if (turns.getInputStream().read() < 0) {
      throw new IOException("the fork has ended early, with " + run.get());
    }
  }

  Figures figures() throws ExecutionException, InterruptedException {
    List<IterationResult> all =
        new ArrayList<>(run.get().getAggregatedResult().getIterationResults());
    // The last one includes the check of the counts.
    List<IterationResult> measured = all.subList(0, all.size() - 1);
    return new Figures(
        measured.stream().map(turn -> turn.getPrimaryResult().getScore()).toList(),
        measured.stream()
            .map(Fork::allocation)
            .mapToDouble(Result::getScore)
            .average()
            .orElseThrow());
  }

  @Override
  public void close() throws IOException {
    turns.close();
  }

  private static String[] jvmOptions(Plan plan, Contender contender, int turnsPort)
      throws IOException {
    // The fork asks its own agent for the counts, and cannot read the port from its own stderr.
    int agentPort;
    try (ServerSocket free = listen()) {
      agentPort = free.getLocalPort();
    }
    List<String> options = plan.options(contender, "log=warn,port=" + agentPort);
    options.addAll(0, List.of("-Xms512m", "-Xmx512m", "-XX:+AlwaysPreTouch"));
    options.add("-D" + WatchedPools.CONTENDER_PROPERTY + "=" + contender.name());
    options.add("-D" + WatchedPools.AGENT_URL_PROPERTY + "=http://127.0.0.1:" + agentPort);
    options.add("-D" + TakesTurns.PORT_PROPERTY + "=" + turnsPort);
    return options.toArray(String[]::new);
  }

  private static Result<?> allocation(IterationResult iteration) {
    return Objects.requireNonNull(
        iteration.getSecondaryResults().get("gc.alloc.rate.norm"), "JMH measured no allocation");
  }

  private static ServerSocket listen() throws IOException {
    return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  }
}
