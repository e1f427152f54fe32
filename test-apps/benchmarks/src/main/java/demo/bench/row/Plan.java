package demo.bench.row;

import demo.bench.jvm.Contender;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the command line chose, and the JVM arguments that follow from it. */
public record Plan(
    Path root,
    Path agentJar,
    Set<Contender> contenders,
    List<String> jvmOptions,
    boolean quick,
    @Nullable Integer chosenRounds,
    @Nullable Duration chosenDuration) {

  /** A collector that compacts fully, so that the heap in use is the heap retained. */
  static final List<String> EXACT_HEAP =
      List.of("-XX:+UseSerialGC", "-XX:MarkSweepAlwaysCompactCount=1");

  int rounds(int full, int whenQuick) {
    return chosenRounds != null ? chosenRounds : pick(full, whenQuick);
  }

  Duration duration(int fullSeconds, int quickSeconds) {
    return chosenDuration != null
        ? chosenDuration
        : Duration.ofSeconds(pick(fullSeconds, quickSeconds));
  }

  int pick(int full, int whenQuick) {
    return quick ? whenQuick : full;
  }

  /** Those of a row's contenders that were chosen. */
  List<Contender> among(Contender... candidates) {
    return Stream.of(candidates).filter(contenders::contains).toList();
  }

  /** The JVM options that put a contender to work, with Poolscope's options as given. */
  List<String> options(Contender contender, String agentOptions) {
    List<String> options = new ArrayList<>(jvmOptions);
    if (contender.isPoolscope()) {
      String sampling = contender == Contender.SAMPLING_OFF ? ",sampling=off" : "";
      options.add("-javaagent:" + agentJar + "=" + agentOptions + sampling);
    } else if (contender == Contender.JMX_EXPORTER) {
      Path rules = built("classes/jmx-exporter.yaml");
      options.add("-javaagent:" + built("jmx-exporter.jar") + "=127.0.0.1:0:" + rules);
    }
    return options;
  }

  /** The arguments that run a host program. It gets none of the harness's libraries. */
  List<String> host(Contender contender, List<String> options, Class<?> main, String... args) {
    List<String> arguments = new ArrayList<>(options);
    arguments.addAll(options(contender, "port=0"));
    arguments.addAll(List.of("-cp", built("classes").toString(), main.getName()));
    arguments.addAll(List.of(args));
    return arguments;
  }

  Path built(String file) {
    return root.resolve("test-apps/benchmarks/target").resolve(file);
  }
}
