package io.poolscope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.poolscope.log.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.Properties;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line. A new command is a {@link Subcommand} and one line in the list below. */
@Command(
    name = "poolscope",
    customSynopsis = "java -jar poolscope.jar COMMAND [ARGUMENTS]",
    description = "Shows what the thread pools of a running JVM are doing.",
    subcommands = {
      ListCommand.class,
      DoctorCommand.class,
      IncidentsCommand.class,
      AttachCommand.class,
      StatsCommand.class,
      TopCommand.class,
      FailuresCommand.class,
      LeaksCommand.class,
      AdviseCommand.class,
      ResizeCommand.class,
      TuneCommand.class,
      ChangesCommand.class,
      RevertCommand.class,
      ReportCommand.class,
      CheckCommand.class,
      TestAlertCommand.class,
      TokenCommand.class,
      DetachCommand.class,
      CommandLine.HelpCommand.class,
    },
    commandListHeading = "%nCommands:%n",
    footer = {
      "",
      "Exit status: 0 fine, 1 a finding at or above --fail-on or an aim that is not met,",
      "2 wrong usage, 3 unreachable or refused.",
      "",
      "Examples:",
      "  java -jar poolscope.jar list",
      "  java -jar poolscope.jar doctor 4242",
      "  java -jar poolscope.jar attach 4242",
      "  java -jar poolscope.jar stats 4242",
      "  java -javaagent:poolscope.jar -jar app.jar"
    })
public final class Tool {
  static final int FINE = 0;
  static final int FINDING = 1;
  static final int WRONG_USAGE = 2;
  static final int REFUSED = 3;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  private Tool() {}

  /** Returns the exit status. */
  public static int run(String[] arguments, OutputStream stdout, OutputStream stderr) {
    CommandLine tool =
        new CommandLine(new Tool())
            .setOut(new PrintWriter(new OutputStreamWriter(stdout, UTF_8), true))
            .setErr(new PrintWriter(new OutputStreamWriter(stderr, UTF_8), true))
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setParameterExceptionHandler((wrong, given) -> explain(wrong))
            .setExecutionExceptionHandler((failure, command, parsed) -> explain(failure, command));
    tool.getCommandSpec().versionProvider(() -> new String[] {version()});
    try {
      if (arguments.length == 0) {
        tool.usage(tool.getErr());
        return WRONG_USAGE;
      }
      return tool.execute(arguments);
    } finally {
      tool.getOut().flush();
      tool.getErr().flush();
    }
  }

  /** Only a release knows its commit. */
  private static String version() throws IOException {
    Properties build = new Properties();
    try (InputStream in = Tool.class.getResourceAsStream("build.properties")) {
      build.load(in);
    }
    String commit = build.getProperty("commit", "");
    return "poolscope "
        + build.getProperty("version")
        + (commit.isEmpty() ? "" : " (commit " + commit + ")");
  }

  private static int explain(ParameterException wrong) {
    CommandLine command = wrong.getCommandLine();
    PrintWriter err = command.getErr();
    err.println("poolscope: " + Printable.line(String.valueOf(wrong.getMessage())));
    UnmatchedArgumentException.printSuggestions(wrong, err);
    String name = command.getParent() == null ? "" : command.getCommandName() + " ";
    err.println("See: java -jar poolscope.jar " + name + "--help");
    return WRONG_USAGE;
  }

  private static int explain(Exception failure, CommandLine command) {
    boolean foreseen = failure instanceof CommandRefused;
    String message = foreseen ? String.valueOf(failure.getMessage()) : failure.toString();
    command.getErr().println("poolscope: " + Printable.lines(message, "  "));
    return foreseen ? ((CommandRefused) failure).status : REFUSED;
  }
}
