package io.poolscope.it.harm;

import static demo.harm.KnownLoad.EACH;
import static org.assertj.core.api.Assertions.assertThat;

import demo.Heap;
import demo.harm.AllocationFaults;
import demo.harm.FaultInjector;
import demo.harm.KnownLoad;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OtherAgent;
import io.poolscope.it.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;

/** Any allocation in the hooks or the collector may fail. That costs figures, and nothing else. */
class AllocationFaultsIT {
  private static final long SEED = Long.getLong("faults.seed", 1);

  private static final String WOVEN =
      Stream.of("capture", "aggregate", "collect", "kind", "pool", "gauge", "task", "jvm", "memory")
          .map(name -> "io.poolscope." + name + ".")
          .collect(Collectors.joining(",", "java.util.concurrent.Poolscope,", ""));

  /** What one round does to the pools that the agent knew before the faults. */
  private static final Map<String, Ledger> ROUND =
      Map.of(
          "known-mixed", new Ledger(5 * EACH + 1, 5 * EACH + 1, EACH + 1, 0, 0),
          "known-bounded", new Ledger(2 * EACH + 1, EACH + 1, 0, EACH, 0),
          "known-timers", new Ledger(2 * EACH, EACH, 0, 0, EACH),
          "known-forkjoin", Ledger.allCompleted(EACH));

  /** Stands for all other rows, since a pool that was made amid faults may lack its name. */
  private static final String NEWER = "newer pools";

  private static final String MAY_BE_SHORT = "may be short";
  private static final Duration LEAST_TIME_WITH_FAULTS = Duration.ofSeconds(5);
  private static final int NEWER_LOADS = 6;
  private static final int MOST_REQUESTS_A_ROUND = 60;

  @OnBuildJdk
  void failedAllocationsHarmNeitherTheHostNorLaterCounts(Jvm jvm) throws IOException {
    jvm.expectDegraded(MAY_BE_SHORT, "no heap");
    Host host = start(jvm);
    Case faults = host.create(AllocationFaults.class);
    Loads loads = new Loads(host);
    loads.round();
    awaitCounts(host, loads.truth);
    host.awaitTicks("known-mixed", 1);

    try {
      faults.call("switchOn", SEED);
      runAmidFaults(host, loads);
      faults.call("switchOff");
      assertThat(faults.call("thrown")).contains("hook ", "collector ");
      assertRecovered(host, loads);
    } catch (AssertionError | RuntimeException failure) {
      String thrown = host.process().isAlive() ? faults.call("thrown") : "unknown places";
      throw new AssertionError(
          "With -Dfaults.seed=%d: %s%nThrown at %s".formatted(SEED, failure.getMessage(), thrown),
          failure);
    }
  }

  private static Host start(Jvm jvm) throws IOException {
    String file = AllocationFaults.class.getName().replace('.', '/') + ".class";
    Path boot = jvm.folder().resolve("boot");
    Files.createDirectories(boot.resolve(file).getParent());
    Files.copy(Project.CASES.resolve(file), boot.resolve(file));
    return jvm.launch()
        .libraries("byte-buddy")
        .flags("-Xbootclasspath/a:" + boot, OtherAgent.flag(jvm, FaultInjector.class, WOVEN))
        .start();
  }

  /** A round throws if the application has seen an error, or a task has not run just once. */
  private static void runAmidFaults(Host host, Loads loads) {
    long end = System.nanoTime() + LEAST_TIME_WITH_FAULTS.toNanos();
    for (int i = 0; i < NEWER_LOADS; i++) {
      loads.addPools();
      loads.round();
      askUntilAnswered(host);
    }
    while (System.nanoTime() < end) {
      loads.round();
      askUntilAnswered(host);
    }
  }

  /**
   * A tick ends at its first fault, so ticks alone would reach few places. Requests run much of the
   * same code, and each gets a little further.
   */
  private static void askUntilAnswered(Host host) {
    for (int i = 0; i < MOST_REQUESTS_A_ROUND; i++) {
      if (host.requestIfAnswered("/stats").filter(got -> got.statusCode() == 200).isPresent()) {
        return;
      }
    }
  }

  private static void assertRecovered(Host host, Loads loads) {
    // A failure whose reading the agent missed looks swallowed once its future is collected.
    host.create(Heap.class).call("collect");
    host.awaitTicks("known-mixed", 3);
    Json report = host.get("/report");
    SoftAssertions softly = new SoftAssertions();
    checkCounts(softly, report, loads.truth);
    checkEachPool(softly, report);

    Map<String, Ledger> expected = counts(report);
    loads.round().forEach((row, added) -> expected.merge(row, added, Ledgers::plus));
    softly.assertThatCode(() -> awaitCounts(host, expected)).doesNotThrowAnyException();
    softly.assertThat(falseAlarms(host)).as("false alarms").isEmpty();
    softly.assertAll();
  }

  private static void checkCounts(SoftAssertions softly, Json report, Map<String, Ledger> truth) {
    boolean admitted =
        report.texts("agent.degraded").stream().anyMatch(line -> line.contains(MAY_BE_SHORT));
    Map<String, Ledger> counts = counts(report);
    truth.forEach(
        (row, real) -> {
          softly
              .assertThat(counts.get(row))
              .as("%s, where nothing may be counted twice", row)
              .matches(counted -> Ledgers.isWithin(counted, real), "at most " + real);
          if (!admitted && !row.equals(NEWER)) {
            softly
                .assertThat(counts.get(row))
                .as("%s, with no word in degraded", row)
                .isEqualTo(real);
          }
        });
  }

  /** Task types are merged apart from their pool, so a retry could add to them alone. */
  private static void checkEachPool(SoftAssertions softly, Json report) {
    for (Json pool : report.list("pools")) {
      softly
          .assertThat(Ledgers.sum(pool.list("taskTypes")))
          .as("the task types of %s", pool.text("name"))
          .matches(types -> Ledgers.isWithin(types, Ledger.of(pool)), "at most " + Ledger.of(pool));
    }
  }

  /** The rejections are real, and only the bounded pools have any. */
  private static List<String> falseAlarms(Host host) {
    Json stats = host.get("/stats");
    return host.get("/findings?all=true").list("findings").stream()
        .filter(finding -> !finding.text("severity").equals("info"))
        .filter(finding -> !isOnRealRejections(finding, stats))
        .map(finding -> finding.text("id") + ": " + finding.text("summary"))
        .toList();
  }

  private static boolean isOnRealRejections(Json finding, Json stats) {
    return finding.text("rule").equals("rejecting")
        && stats.where("pools", "name", finding.text("pool")).stream()
            .anyMatch(pool -> pool.text("queue.type").equals("ArrayBlockingQueue"));
  }

  private static void awaitCounts(Host host, Map<String, Ledger> expected) {
    host.await("/stats", stats -> assertThat(counts(stats)).isEqualTo(expected));
  }

  private static Map<String, Ledger> counts(Json document) {
    Map<String, Ledger> counts = new TreeMap<>(Map.of(NEWER, Ledger.allCompleted(0)));
    for (Json pool : document.list("pools")) {
      String name = pool.text("name");
      counts.merge(ROUND.containsKey(name) ? name : NEWER, Ledger.of(pool), Ledgers::plus);
    }
    return counts;
  }

  /** The loads in the host, and what they have really done. */
  private static final class Loads {
    private final Host host;
    private final List<Case> all = new ArrayList<>();
    private final Map<String, Ledger> truth = new TreeMap<>();

    Loads(Host host) {
      this.host = host;
      all.add(host.create(KnownLoad.class, "known"));
    }

    void addPools() {
      all.add(host.create(KnownLoad.class, "newer" + all.size()));
    }

    /** Returns what the round has added. */
    Map<String, Ledger> round() {
      all.forEach(load -> load.call("round"));
      Ledger ofOneLoad = ROUND.values().stream().reduce(Ledgers::plus).orElseThrow();
      Map<String, Ledger> added = new TreeMap<>(ROUND);
      added.put(NEWER, Ledgers.times(ofOneLoad, all.size() - 1));
      added.forEach((row, counts) -> truth.merge(row, counts, Ledgers::plus));
      return added;
    }
  }
}
