package demo.bench.row;

import demo.bench.figure.Samples;
import demo.bench.jmh.WatchedPools;
import demo.bench.jvm.Contender;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * The result of one JMH fork. The score is the median of many short iterations, which a busy moment
 * on the machine does not move. The bytes are the mean, over all threads, the agent's too.
 */
record Fork(double score, double bytesPerOperation) {
  private static final TimeValue ITERATION = TimeValue.milliseconds(100);

  static Fork run(Plan plan, Contender contender, Class<?> benchmarks, String method)
      throws IOException, RunnerException {
    // The fork asks its own agent for the counts, and cannot read the port from its own stderr.
    int port = freePort();
    List<String> jvmOptions = plan.options(contender, "log=warn,port=" + port);
    jvmOptions.addAll(0, List.of("-Xms512m", "-Xmx512m", "-XX:+AlwaysPreTouch"));
    jvmOptions.add("-D" + WatchedPools.CONTENDER_PROPERTY + "=" + contender.name());
    jvmOptions.add("-D" + WatchedPools.AGENT_URL_PROPERTY + "=http://127.0.0.1:" + port);
    Options options =
        new OptionsBuilder()
            .include(Pattern.quote(benchmarks.getName() + "." + method) + "$")
            .forks(1)
            .jvmArgs(jvmOptions.toArray(String[]::new))
            .warmupIterations(warmUpIterations(plan))
            .warmupTime(ITERATION)
            .measurementIterations(plan.pick(19, 5))
            .measurementTime(ITERATION)
            .addProfiler(GCProfiler.class)
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT)
            .build();
    Collection<IterationResult> iterations =
        new Runner(options).runSingle().getAggregatedResult().getIterationResults();
    List<Double> bytes = scores(iterations, Fork::allocation);
    return new Fork(
        new Samples(scores(iterations, IterationResult::getPrimaryResult)).median(),
        bytes.stream().mapToDouble(Double::doubleValue).average().orElseThrow());
  }

  private static int warmUpIterations(Plan plan) {
    Duration chosen = plan.chosenDuration();
    return chosen == null ? plan.pick(40, 22) : (int) (chosen.toMillis() / ITERATION.getTime());
  }

  private static Result<?> allocation(IterationResult iteration) {
    return Objects.requireNonNull(
        iteration.getSecondaryResults().get("gc.alloc.rate.norm"), "JMH measured no allocation");
  }

  private static List<Double> scores(
      Collection<IterationResult> iterations, Function<IterationResult, Result<?>> result) {
    return iterations.stream().map(iteration -> result.apply(iteration).getScore()).toList();
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
