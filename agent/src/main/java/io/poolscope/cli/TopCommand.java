package io.poolscope.cli;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.poolscope.model.Figures;
import io.poolscope.output.json.FailuresJson;
import io.poolscope.output.json.RawJson;
import io.poolscope.output.json.TopJson;
import io.poolscope.output.text.Screen;
import io.poolscope.output.text.Table;
import io.poolscope.output.text.TopText;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "top",
    description = "Show the findings, pools and thread groups, redrawn each second. q quits.",
    footer = {
      "  java -jar poolscope.jar top 4242",
      "  java -jar poolscope.jar top 4242 collect-worker"
    })
final class TopCommand extends Subcommand.Printing {
  private static final long FRAME_MILLIS = 1000;
  private static final long STALE_SECONDS = 4;

  @Mixin Target target = new Target();

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "<name>",
      description = "A pool or a thread group.")
  @Nullable String pool;

  // The agent is read on a thread of its own, so that a paused JVM does not freeze the screen.
  private final Semaphore news = new Semaphore(0);
  private final CountDownLatch quit = new CountDownLatch(1);
  private volatile RawJson latest = new RawJson();
  private volatile long answeredNanos;
  private volatile @Nullable String refusal;

  @Override
  public Integer call() throws IOException, InterruptedException {
    AgentClient agent = target.connect();
    read(agent);
    if (json || !Terminal.isPresent()) {
      return print(latest, TopJson.class, TopCommand::once);
    }
    try (Terminal terminal = Terminal.take(out())) {
      inBackground(() -> poll(agent));
      inBackground(() -> awaitQuit(terminal));
      while (quit.getCount() > 0) {
        terminal.show(frame(terminal.blankScreen()));
        boolean unused = news.tryAcquire(2 * FRAME_MILLIS, MILLISECONDS);
      }
    }
    return Tool.FINE;
  }

  private void read(AgentClient agent) throws IOException {
    RawJson document = agent.get("/stats", "pools").withAll(agent.findingsAndResolved());
    if (pool != null) {
      List<RawJson> failures = agent.get("/failures").objects("failures");
      failures.removeIf(
          group -> !String.valueOf(pool).equals(group.as(FailuresJson.Failure.class).pool));
      String group = AgentClient.groupPath(pool, document);
      document
          .with(
              group != null ? "threadGroup" : "pool",
              agent.get(group != null ? group : AgentClient.poolPath(pool)))
          .with("failures", failures);
    }
    latest = document;
    answeredNanos = System.nanoTime();
    refusal = null;
  }

  private boolean poll(AgentClient agent) throws IOException, InterruptedException {
    while (!quit.await(FRAME_MILLIS, MILLISECONDS)) {
      try {
        read(agent);
      } catch (CommandRefused refused) {
        refusal = refused.getMessage();
      }
      news.release();
    }
    return true;
  }

  private boolean awaitQuit(Terminal terminal) throws IOException {
    try {
      terminal.awaitQuit();
      return true;
    } finally {
      quit.countDown();
      news.release();
    }
  }

  private Screen frame(Screen screen) {
    String reason = refusal;
    long age = NANOSECONDS.toSeconds(System.nanoTime() - answeredNanos);
    if (reason != null || age >= STALE_SECONDS) {
      screen.line(
          Screen.Style.CRITICAL,
          "STALE: the figures below are " + Figures.duration(age * 1000) + " old.");
      screen.paragraph(
          Screen.Style.PLAIN,
          "",
          reason == null
              ? "The JVM does not answer: it may be paused or overloaded."
              : Table.text(reason),
          3);
    }
    TopText.draw(latest.as(TopJson.class), screen);
    return screen;
  }

  private static String once(TopJson document) {
    Screen screen = new Screen(Screen.UNLIMITED, Screen.UNLIMITED, false);
    TopText.draw(document, screen);
    return String.join("\n", screen.lines()) + "\n";
  }

  private static void inBackground(Callable<Boolean> work) {
    Thread thread = new Thread(new FutureTask<>(work), "top");
    thread.setDaemon(true);
    thread.start();
  }
}
