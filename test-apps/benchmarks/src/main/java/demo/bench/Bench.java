package demo.bench;

import demo.bench.figure.Report;
import demo.bench.jvm.Contender;
import demo.bench.row.Plan;
import demo.bench.row.Row;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line behind {@code test-apps/bench}. */
@Command(
    name = "test-apps/bench",
    sortOptions = false,
    usageHelpWidth = 100,
    description = {
      "Measures Poolscope beside its peers. The contenders take turns, round after round. Each"
          + " figure is the median of the rounds, with the lowest and highest as its spread.",
      "Exit status: 0 if every target holds, 1 if not, 2 for wrong usage."
    })
public final class Bench implements Callable<Integer> {
  private static final String EXAMPLES =
      """
      %nExamples:
        test-apps/bench
        test-apps/bench execute --contenders bare,poolscope --no-build
        test-apps/bench soak --seconds 300""";

  private final Path root = Path.of(System.getProperty("bench.root", ".")).toAbsolutePath();

  @Parameters(
      paramLabel = "ROW",
      description = "What to measure. Default: all but soak, and virtual from JDK 21.")
  List<Row> rows = new ArrayList<>();

  @Option(
      names = {"-c", "--contenders"},
      split = ",",
      paramLabel = "NAME",
      description = "Only these, where a row has peers: ${COMPLETION-CANDIDATES}.")
  Set<Contender> contenders = EnumSet.allOf(Contender.class);

  @Option(names = "--quick", description = "Fewer and shorter rounds, for a rough look.")
  boolean quick;

  @Option(names = "--rounds", paramLabel = "N", description = "Rounds, in place of each row's own.")
  @Nullable Integer rounds;

  @Option(
      names = "--seconds",
      paramLabel = "N",
      description =
          "The length of the soak, of a round of idle, and of the warm-up of every other row"
              + " that has one.")
  @Nullable Integer seconds;

  @Option(names = "--agent", paramLabel = "JAR", description = "Another build of the agent.")
  Path agentJar = root.resolve("agent/target/poolscope.jar");

  @Option(names = "-J", paramLabel = "OPTION", description = "An option for each measured JVM.")
  List<String> jvmOptions = new ArrayList<>();

  @Option(names = "--no-build", description = "Use what was built last.")
  boolean readByTheScript;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Print this.")
  boolean help;

  public static void main(String[] args) {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(() -> ProcessHandle.current().children().forEach(ProcessHandle::destroy)));
    CommandLine command = new CommandLine(new Bench()).setCaseInsensitiveEnumValuesAllowed(true);
    String rows =
        Stream.of(Row.values())
            .map(row -> String.format("  %-12s %s", row, row.method()))
            .collect(Collectors.joining("%n"));
    command.getCommandSpec().usageMessage().footer("%nRows:", rows, EXAMPLES);
    System.exit(command.execute(args));
  }

  @Override
  public Integer call() {
    if ((rounds != null && rounds < 1) || (seconds != null && seconds < 1)) {
      System.err.println("--rounds and --seconds must be at least 1");
      return CommandLine.ExitCode.USAGE;
    }
    Duration duration = seconds == null ? null : Duration.ofSeconds(seconds);
    Plan plan = new Plan(root, agentJar, contenders, jvmOptions, quick, rounds, duration);
    System.out.printf(
        "Java %s, %s %s, %d cores%n",
        Runtime.version(),
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        Runtime.getRuntime().availableProcessors());

    Report report = new Report(System.out);
    for (Row row :
        rows.isEmpty() ? Stream.of(Row.values()).filter(Row::isDefault).toList() : rows) {
      report.begin(row.toString(), row.method());
      try {
        row.measure(plan, report);
      } catch (Exception e) {
        report.failed(e);
      }
    }
    return report.finish() ? 0 : 1;
  }
}
