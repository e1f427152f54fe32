package io.poolscope.cli;

import io.poolscope.model.Settings;
import io.poolscope.output.json.ChangeJson;
import io.poolscope.output.json.RawJson;
import io.poolscope.output.json.SettingsJson;
import io.poolscope.output.text.ChangeText;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

@Command(
    name = "resize",
    description = "Change a pool's settings while it runs.",
    footer = {
      "  java -jar poolscope.jar resize 4242 mail --core 8 --max 8 --dry-run",
      "  java -jar poolscope.jar resize 4242 mail --core 8 --max 8 --for 10m",
      "  java -jar poolscope.jar resize 4242,4243 mail --core 8 --max 8",
      "  java -jar poolscope.jar resize 4242 mail --queue 500 --reason \"bound the heap\""
    })
final class ResizeCommand extends Subcommand.Printing {
  @Mixin Targets target = new Targets();

  @Parameters(index = "1", paramLabel = "<pool>", description = "A pool's name.")
  String pool = "";

  @Option(names = "--core", paramLabel = "N", description = "Threads that the pool keeps.")
  @Nullable Integer core;

  @Option(names = "--max", paramLabel = "N", description = "Threads when the queue is full.")
  @Nullable Integer max;

  @Option(
      names = "--queue",
      paramLabel = "N",
      converter = Capacity.class,
      description = "The queue's capacity, or unbounded.")
  @Nullable Integer queue;

  @Option(
      names = "--keep-alive",
      paramLabel = "30s",
      converter = Durations.class,
      description = "How long a spare thread idles before it ends.")
  @Nullable Duration keepAlive;

  @Option(
      names = "--core-timeout",
      paramLabel = "true|false",
      arity = "1",
      description = "Whether idle core threads end too.")
  @Nullable Boolean coreTimeout;

  @Option(
      names = "--rejection",
      paramLabel = "POLICY",
      description = "abort, caller-runs, discard or discard-oldest.")
  @Nullable String rejection;

  @Option(
      names = "--for",
      paramLabel = "10m",
      converter = Durations.class,
      description = "Undo the change after this long.")
  @Nullable Duration limit;

  @Option(names = "--dry-run", description = "Check the change and show it, but do not make it.")
  boolean dryRun;

  @Option(names = "--force", description = "Accept the risk that a refusal has named.")
  boolean force;

  @Option(names = "--reason", paramLabel = "TEXT", description = "For the change log.")
  @Nullable String reason;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Settings settings =
        new Settings(
            core,
            max,
            queue,
            keepAlive == null ? null : keepAlive.toMillis(),
            coreTimeout,
            rejection);
    if (settings.equals(Settings.NONE)) {
      throw CommandRefused.wrongUsage(
          "Give at least one of --core, --max, --queue, --keep-alive, --core-timeout and"
              + " --rejection.");
    }
    RawJson body =
        RawJson.of(new SettingsJson(settings))
            .with("forSeconds", limit == null ? null : limit.toMillis() / 1000.0)
            .with("dryRun", dryRun)
            .with("force", force)
            .with("reason", reason);
    String path = AgentClient.poolPath(pool);
    return target.areSeveral()
        ? ofSeveral(path, body)
        : print(
            target.connectToChange().send("PATCH", path, body),
            ChangeJson.Outcome.class,
            ChangeText::outcome);
  }

  private int ofSeveral(String path, RawJson body) throws IOException, InterruptedException {
    List<Replica> replicas = target.replicas(true);
    ResizeOfSeveral resize = new ResizeOfSeveral(replicas, path);
    resize.run(body, dryRun);
    String conclusion = resize.conclusion();
    if (json) {
      err().print(conclusion);
    }
    return print(replicas, inTurn(replicas) + conclusion);
  }

  static final class Capacity implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      try {
        return text.equals("unbounded") ? Settings.UNBOUNDED : Integer.parseInt(text);
      } catch (NumberFormatException notANumber) {
        throw new TypeConversionException("\"" + text + "\" is neither a capacity nor unbounded.");
      }
    }
  }
}
