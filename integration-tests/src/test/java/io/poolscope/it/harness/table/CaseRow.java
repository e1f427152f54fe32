package io.poolscope.it.harness.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.it.harness.Findings;
import io.poolscope.it.harness.Jdk;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One case of diagnosis: where it runs, its load, and what the agent must say about it. */
public final class CaseRow {
  enum InDumps {
    ALARM,
    NOTE
  }

  final String pool;
  final @Nullable String rule;
  final List<String> quietPools = new ArrayList<>();
  final List<String> libraries = new ArrayList<>();
  final List<Consumer<CaseRun>> beforeAttach = new ArrayList<>();
  final List<Consumer<CaseRun>> afterAttach = new ArrayList<>();
  final List<Consumer<Json>> awaited = new ArrayList<>();
  final List<Consumer<Json>> atOnce = new ArrayList<>();
  final List<Consumer<CaseRun>> lastChecks = new ArrayList<>();
  List<Integer> releases = List.of(Jdk.BUILD.release());
  List<Mode> modes = List.of(Mode.PREMAIN);
  Sharing sharing = Sharing.WAITING;
  Consumer<Launch> settings = unchanged -> {};
  boolean collectsGarbage;

  /** Null if its dumps are not judged. */
  @Nullable InDumps inDumps;

  private boolean mayBeNumbered;
  private List<Consumer<CaseRun>> steps = beforeAttach;
  private List<Consumer<Json>> expectations = awaited;

  private CaseRow(String pool, @Nullable String rule) {
    this.pool = pool;
    this.rule = rule;
  }

  /** The rule must raise an alarm for the pool. */
  public static CaseRow faulty(String pool, String rule) {
    return new CaseRow(pool, rule);
  }

  /** The pools must exist and never have an alarm. No faulty case is in their JVM. */
  public static CaseRow healthy(String pool, String... others) {
    return new CaseRow(pool, null).quiet(pool).quiet(others);
  }

  // Where it runs: unless told otherwise, on the build's JDK with -javaagent.

  public CaseRow onEveryJdk() {
    return onEveryJdkFrom(8);
  }

  public CaseRow onEveryJdkFrom(int oldest) {
    releases = Jdk.everyRelease().stream().filter(release -> release >= oldest).toList();
    return this;
  }

  /** Each of these releases is required. */
  public CaseRow onJdk(int... required) {
    releases = IntStream.of(required).boxed().toList();
    return this;
  }

  public CaseRow modes(Mode... all) {
    modes = List.of(all);
    return this;
  }

  public CaseRow inBothModes() {
    return modes(Mode.PREMAIN, Mode.ATTACH);
  }

  /** Dependencies of the cases, each by its artifact id. */
  public CaseRow libraries(String... artifactIds) {
    libraries.addAll(List.of(artifactIds));
    return this;
  }

  public CaseRow sharing(Sharing set) {
    sharing = set;
    return this;
  }

  /** Settings for the JVM, on which all rows of its set must agree. */
  public CaseRow launch(Consumer<Launch> shared) {
    settings = shared;
    return this;
  }

  /** A JVM of its own, with these flags, options or main class. */
  public CaseRow alone(Consumer<Launch> ownSettings) {
    settings = ownSettings;
    return sharing(Sharing.ALONE);
  }

  // The load, step by step.

  /** The case that later calls go to. Rows of one JVM that give the same arguments share it. */
  public CaseRow program(Class<?> type, Object... args) {
    return step(run -> run.create(type, args));
  }

  /** One that is not on the tests' own class path. */
  public CaseRow program(String className, Object... args) {
    return step(run -> run.create(className, args));
  }

  public CaseRow call(String method, Object... args) {
    return step(run -> run.call(method, args));
  }

  /** What the call before must have returned. */
  public CaseRow returns(Object result) {
    return step(run -> assertThat(run.lastResult()).isEqualTo(result.toString()));
  }

  public CaseRow step(Consumer<CaseRun> step) {
    steps.add(step);
    return this;
  }

  /** In attach mode, the steps so far are older than the agent. Without this, they all are. */
  public CaseRow attachHere() {
    steps = afterAttach;
    return this;
  }

  /** Collects once all loads in the JVM have started, so that dropped futures are gone. */
  public CaseRow collectGarbage() {
    collectsGarbage = true;
    return this;
  }

  // The finding. The wait for it lasts until all of this holds, since stacks are read late.

  /** Its row may be "pool~2", since pools that are older than an attach have rows of their own. */
  public CaseRow mayBeNumbered() {
    mayBeNumbered = true;
    return this;
  }

  public CaseRow cause(String cause) {
    return finding(found -> assertThat(found.text("cause")).as("%s", found).isEqualTo(cause));
  }

  /** How the application's line starts. */
  public CaseRow frame(String start) {
    return finding(found -> assertThat(found.text("evidence.frame")).startsWith(start));
  }

  public CaseRow summary(String... parts) {
    return finding(found -> assertThat(found.text("summary")).contains(parts));
  }

  /** The cause of each link, from the finding's own threads to the root. */
  public CaseRow chain(String... causes) {
    return finding(
        found ->
            assertThat(found.list("chain"))
                .as("%s", found)
                .map(link -> link.text("cause"))
                .containsExactly(causes));
  }

  /** How the advice starts. */
  public CaseRow advice(String start) {
    return finding(found -> assertThat(found.text("advice")).startsWith(start));
  }

  public CaseRow evidence(String field, String text) {
    return finding(found -> assertThat(found.text("evidence." + field)).isEqualTo(text));
  }

  public CaseRow otherPools(String... pools) {
    return finding(found -> assertThat(found.texts("otherPools")).containsExactly(pools));
  }

  public CaseRow finding(Consumer<Json> assertions) {
    if (rule == null) {
      throw new IllegalStateException(this + " has no finding to check");
    }
    expectations.add(assertions);
    return this;
  }

  /**
   * What is said of the finding from here on is not waited for: it must hold when the wait ends.
   */
  public CaseRow atOnce() {
    expectations = atOnce;
    return this;
  }

  // The rest, which is checked once the waits of all rows in the JVM are over.

  /** More pools that must exist and never have an alarm. */
  public CaseRow quiet(String... pools) {
    quietPools.addAll(List.of(pools));
    return this;
  }

  /**
   * Three thread dumps must give an alarm with the live finding's cause and line, or none for a
   * healthy row.
   */
  public CaseRow alsoInDumps() {
    inDumps = InDumps.ALARM;
    return this;
  }

  /**
   * The dumps need give that cause and line only as a note, since they cannot prove the trouble, as
   * in a pool of two or three.
   */
  public CaseRow noteInDumps() {
    inDumps = InDumps.NOTE;
    return this;
  }

  /** The pool has no other alarm, neither when the finding is first right nor at the end. */
  public CaseRow onlyAlarm() {
    return then(
        run -> {
          assertThat(run.firstSight().openAlarms(pool)).hasSize(1);
          assertThat(run.host().alarms(pool)).hasSize(1);
        });
  }

  /** The whole JVM has had no finding of this rule but one for each row that expects it. */
  public CaseRow noStray(String strayRule) {
    return then(
        run ->
            assertThat(Findings.everIn(run.host()).ofRule(strayRule))
                .map(finding -> finding.text("pool"))
                .as("pools with %s", strayRule)
                .map(name -> isNumbered(name) ? pool : name)
                .doesNotHaveDuplicates()
                .isSubsetOf(run.batch().poolsThatExpect(strayRule)));
  }

  public CaseRow then(Consumer<CaseRun> assertions) {
    lastChecks.add(assertions);
    return this;
  }

  Json alarmIn(Findings findings) {
    String name =
        findings.ofRule(rule).stream()
            .map(finding -> finding.text("pool"))
            .filter(this::isNumbered)
            .findFirst()
            .orElse(pool);
    return findings.openAlarm(rule, name);
  }

  private boolean isNumbered(String name) {
    return mayBeNumbered && name.startsWith(pool + "~");
  }

  boolean isHealthy() {
    return rule == null;
  }

  Stream<String> pools() {
    return Stream.concat(Stream.of(pool), quietPools.stream());
  }

  @Override
  public String toString() {
    return rule == null ? "quiet in " + pool : rule + " in " + pool;
  }
}
