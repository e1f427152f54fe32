package io.poolscope.cli;

import static java.lang.Thread.State.BLOCKED;
import static java.lang.Thread.State.RUNNABLE;
import static java.lang.Thread.State.TIMED_WAITING;
import static java.lang.Thread.State.WAITING;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.dump.MadeUpDump;
import io.poolscope.dump.MadeUpDump.Entry;
import io.poolscope.dump.MadeUpDump.Format;
import io.poolscope.dump.SavedText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DoctorOnDumpsTest {
  private record Exit(int status, String out, String err) {}

  private static final String PARK = "jdk.internal.misc.Unsafe.park(Native Method)";
  private static final String LINE = "acme.Orders.save(Orders.java:42)";
  private static final String LOCK = "java.util.concurrent.locks.ReentrantLock$NonfairSync@1f";
  private static final List<String> CALL =
      List.of(
          "java.net.SocketInputStream.read(Native Method)", LINE, "acme.Api.onMessage(Api.java:7)");
  private static final List<String> ON_LOCK =
      List.of(PARK, "java.util.concurrent.locks.ReentrantLock.lock(ReentrantLock.java:1)", LINE);
  private static final List<String> IDLE =
      List.of(PARK, "java.util.concurrent.ThreadPoolExecutor.getTask(ThreadPoolExecutor.java:1)");

  @TempDir Path folder;

  private static Entry worker(int id, Thread.State state, List<String> frames) {
    return MadeUpDump.thread(
        id,
        "orders-" + id,
        state,
        Stream.concat(
                frames.stream(),
                Stream.of(
                    "java.util.concurrent.ThreadPoolExecutor.runWorker(ThreadPoolExecutor.java:2)"))
            .toList());
  }

  private static List<Entry> many(int count, IntFunction<Entry> each) {
    return IntStream.rangeClosed(1, count).mapToObj(each).toList();
  }

  private Path save(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private static Exit doctor(Object... words) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        Tool.run(
            Stream.concat(Stream.of("doctor"), Stream.of(words).map(String::valueOf))
                .toArray(String[]::new),
            out,
            err);
    return new Exit(status, out.toString(UTF_8).replaceAll("\\s+", " "), err.toString(UTF_8));
  }

  /** On dumps that are 5 s apart. */
  private Exit doctorOn(Format format, int dumps, IntFunction<List<Entry>> threads)
      throws IOException {
    return doctor(
        save(
            "dumps.txt",
            IntStream.range(0, dumps)
                .mapToObj(i -> MadeUpDump.write(format, 5 * i, threads.apply(i)))
                .collect(Collectors.joining())));
  }

  @ParameterizedTest
  @EnumSource
  void aPoolThatIsFullOfCallsIsAnAlarmInEveryFormat(Format format) throws IOException {
    Exit exit = doctorOn(format, 1, dump -> many(40, id -> worker(id, RUNNABLE, CALL)));

    assertThat(exit.out)
        .startsWith("WARNING saturated in orders, cause remote-call; 40 threads in 1 dump.")
        .contains(LINE, "shows no queues");
    assertThat(exit.status).isOne();
  }

  @Test
  void cpuTimesTellAThreadThatStoodStillFromOneThatMoved() throws IOException {
    Entry listener = MadeUpDump.thread(1, "listener", RUNNABLE, CALL);

    assertThat(doctorOn(Format.JSTACK_21, 3, dump -> List.of(listener)).out)
        .startsWith("WARNING stuck-task in listener")
        .contains("stood still for at least 10 s");
    assertThat(doctorOn(Format.JSTACK_21, 3, dump -> List.of(listener.after(1.5 + dump))).out)
        .startsWith("Healthy");
    assertThat(doctorOn(Format.JSTACK_21, 2, dump -> List.of(listener)).out)
        .startsWith("Unclear")
        .contains("stood still for 5 s");
    assertThat(doctorOn(Format.JSTACK_8, 3, dump -> List.of(listener)).out)
        .startsWith("Unclear")
        .contains(LINE, "no exact CPU times");
    assertThat(doctorOn(Format.JSTACK_21, 3, dump -> List.of(listener.after(15.63))).out)
        .as("on Windows")
        .startsWith("Unclear");
  }

  @Test
  void aFullPoolThatSleepsOrComputesMayBeABatch() throws IOException {
    Exit sleeps =
        doctorOn(
            Format.JSTACK_21,
            3,
            dump ->
                many(
                    4,
                    id ->
                        worker(
                                id,
                                TIMED_WAITING,
                                List.of("java.lang.Thread.sleep(Native Method)", LINE))
                            .after(dump + 1)));
    Exit computes =
        doctorOn(
            Format.JSTACK_21,
            3,
            dump -> many(4, id -> worker(id, RUNNABLE, List.of(LINE)).after(4000 * dump)));

    assertThat(List.of(sleeps, computes))
        .allMatch(
            exit -> exit.status == 0 && exit.out.startsWith("Unclear") && exit.out.contains(LINE));
    assertThat(computes.out).doesNotContain("There are cores to spare");
  }

  @Test
  void troubleThatHasPassedByTheLastDumpGetsNoAllClear() throws IOException {
    Exit exit =
        doctorOn(
            Format.JSTACK_21,
            3,
            dump ->
                many(
                    10,
                    id ->
                        dump == 0
                            ? worker(id, RUNNABLE, CALL)
                            : worker(id, WAITING, IDLE).after(3)));

    assertThat(exit.out).startsWith("Unclear").contains("full in 1 of 3 dumps", LINE);
  }

  @Test
  void aLockWhoseHolderIsIdleOrGoneHasLeaked() throws IOException {
    Entry waiter = worker(1, WAITING, ON_LOCK).awaiting(LOCK);

    assertThat(
            doctorOn(
                    Format.JSTACK_21,
                    3,
                    dump -> List.of(waiter, worker(2, WAITING, IDLE).holding(LOCK)))
                .out)
        .contains("a leak (idle-holder)", "held by orders-2");
    assertThat(doctorOn(Format.JSTACK_21, 3, dump -> List.of(waiter)).out)
        .contains("a leak (dead-holder)");
  }

  @Test
  void workersThatAllWaitForTasksThatNobodyRunsAreStarved() throws IOException {
    List<String> get =
        List.of(PARK, "java.util.concurrent.FutureTask.get(FutureTask.java:1)", LINE);

    assertThat(
            doctorOn(
                    Format.JSTACK_8,
                    2,
                    dump ->
                        many(
                            2,
                            id ->
                                worker(id, WAITING, get)
                                    .awaiting("java.util.concurrent.FutureTask@" + id)))
                .out)
        .startsWith("CRITICAL starvation-deadlock in orders, cause subtask");
  }

  @Test
  void threadsInJavaCodeAreNotTakenForIdleWhereAFormatHasNoStates() throws IOException {
    assertThat(
            doctorOn(
                    Format.TO_FILE_21,
                    3,
                    dump ->
                        many(
                            2, id -> MadeUpDump.thread(id, "teller-" + id, BLOCKED, List.of(LINE))))
                .out)
        .startsWith("Unclear")
        .contains(LINE, "no states");
  }

  @Test
  void workersThatATaskHasRenamedStayWithTheirPool() throws IOException {
    List<Entry> threads =
        many(
            80,
            id ->
                id > 40
                    ? worker(id, WAITING, IDLE)
                    : MadeUpDump.thread(
                        id,
                        "orders-" + id + " GET /cart",
                        RUNNABLE,
                        worker(id, RUNNABLE, CALL).frames()));

    assertThat(doctorOn(Format.JSTACK_8, 1, dump -> threads).out)
        .startsWith("Unclear")
        .doesNotContain("is full");
  }

  @Test
  void threadsThatTakeTurnsAtWaitingForWorkAreIdle() throws IOException {
    List<String> accepts =
        List.of(
            "org.rare.Port.accept()Lorg/rare/Call;(Port.java:3)",
            "org.rare.Server.run()V(Server.java:9)");
    Entry first =
        MadeUpDump.thread(
                1,
                "server-1",
                RUNNABLE,
                Stream.concat(
                        Stream.of("org.rare.Port.accept0()V(Native Method)"), accepts.stream())
                    .toList())
            .holding("org.rare.Port@1");

    assertThat(
            doctorOn(
                    Format.JSTACK_21,
                    3,
                    dump ->
                        many(
                            12,
                            id ->
                                id == 1
                                    ? first
                                    : MadeUpDump.thread(id, "server-" + id, BLOCKED, accepts)
                                        .awaiting("org.rare.Port@1")))
                .out)
        .startsWith("Healthy");
  }

  @Test
  void aWorkerThatWaitsForAHelperProcessRaisesNoAlarm() throws IOException {
    List<String> waits = List.of(PARK, "java.lang.ProcessImpl.waitFor(ProcessImpl.java:1)", LINE);

    assertThat(
            doctorOn(
                    Format.JSTACK_21,
                    3,
                    dump -> List.of(worker(1, WAITING, waits), worker(2, WAITING, IDLE)))
                .out)
        .startsWith("Unclear")
        .contains("child process", LINE);
  }

  @Test
  void poolsThatKeepComingAreALeak() throws IOException {
    Exit exit =
        doctorOn(
            Format.JSTACK_21,
            2,
            dump ->
                many(
                    100 + 50 * dump,
                    id ->
                        MadeUpDump.thread(
                            id,
                            "pool-" + id + "-thread-1",
                            WAITING,
                            worker(id, WAITING, IDLE).frames())));

    assertThat(exit.out).startsWith("WARNING pool-leak in pool;").contains("grown by 50 to 150");
  }

  @Test
  void dumpsAreOrderedByTheirTimesAndCountOnce() throws IOException {
    List<Entry> threads = List.of(MadeUpDump.thread(1, "listener", RUNNABLE, CALL));
    Path early = save("10.txt", MadeUpDump.write(Format.JSTACK_21, 0, threads));
    Path late = save("2.txt", MadeUpDump.write(Format.JSTACK_21, 30, threads));

    assertThat(doctor(late, early, late).out).contains("in 2 dumps over 30 s", "at least 30 s");
  }

  @Test
  void theDumpsOfAnotherJvmAreLeftOutAndNamed() throws IOException {
    List<Entry> threads = List.of(worker(1, WAITING, IDLE));
    Path other =
        save("other.txt", MadeUpDump.write(Format.TO_FILE_25, 0, threads).replace("4242", "17"));

    assertThat(doctor(other, save("own.txt", MadeUpDump.write(Format.TO_FILE_25, 9, threads))).out)
        .startsWith("Unclear")
        .contains("1 dump in " + other + " left out");
  }

  @Test
  void aDumpThatIsCutShortSaysSoInItsVerdict() throws IOException {
    String whole = MadeUpDump.write(Format.JSTACK_21, 0, many(4, id -> worker(id, WAITING, IDLE)));

    assertThat(doctor(save("whole.txt", whole)).out).startsWith("Healthy");
    assertThat(doctor(save("cut.txt", whole.substring(0, whole.lastIndexOf("getTask")))).out)
        .startsWith(
            "Unclear: no finding, but not everything can be judged; 3 threads in 1 dump, which is cut short.");
  }

  @Test
  void appPackagesPassOverAnUnlistedLibrary() throws IOException {
    Path dump =
        save(
            "dump.txt",
            MadeUpDump.write(
                Format.JSTACK_8,
                0,
                many(
                    40,
                    id ->
                        worker(
                            id,
                            RUNNABLE,
                            List.of(CALL.get(0), "org.rare.Wire.read(Wire.java:5)", LINE)))));

    assertThat(doctor(dump, "--json").out).contains("\"frame\":\"org.rare.Wire.read(");
    assertThat(doctor(dump, "--json", "--app-packages", "com.other,acme").out)
        .contains("\"frame\":\"" + LINE, "\"since\":null");
  }

  @Test
  void whatCannotBeReadIsWrongUsage() throws IOException {
    Path huge = folder.resolve("huge.log");
    try (RandomAccessFile sparse = new RandomAccessFile(huge.toFile(), "rw")) {
      sparse.setLength(SavedText.MAX_SIZE + 1);
    }

    Map.of(
            huge,
            "larger than 2 GB",
            folder,
            "is a folder",
            save("notes.txt", "hello"),
            "no thread with a stack",
            folder.resolve("absent"),
            "no such file")
        .forEach(
            (file, reason) -> {
              Exit exit = doctor(file);
              assertThat(exit.err).contains(file.toString(), reason);
              assertThat(exit.status).isEqualTo(2);
            });
  }

  /** {@code -Dfuzz.runs=100000} makes it a long run. */
  @ParameterizedTest
  @EnumSource
  void aDamagedDumpGivesAVerdictOrARefusalAndNeverAnEscapeSequence(Format format)
      throws IOException {
    String dumps =
        IntStream.range(0, 3)
            .mapToObj(
                i ->
                    MadeUpDump.write(
                        format,
                        5 * i,
                        List.of(
                            worker(1, WAITING, ON_LOCK).awaiting(LOCK).holding("a.B@2"),
                            worker(2, BLOCKED, List.of(LINE)).awaiting("a.B@2").holding(LOCK),
                            worker(3, WAITING, IDLE),
                            MadeUpDump.thread(4, "listener", RUNNABLE, CALL))))
            .collect(Collectors.joining());
    for (int seed = 0; seed < Integer.getInteger("fuzz.runs", 100); seed++) {
      Exit exit = doctor(Files.write(folder.resolve("damaged"), damaged(dumps, new Random(seed))));

      assertThat(exit.status).as("seed %d: %s", seed, exit).isBetween(0, 2);
      assertThat(exit.out + exit.err)
          .as("seed %d", seed)
          .doesNotContain("\u001b")
          .containsPattern("^(CRITICAL|WARNING|Unclear|Healthy|poolscope: Cannot read)");
    }
  }

  private static byte[] damaged(String whole, Random random) {
    StringBuilder text = new StringBuilder(whole);
    List<String> splinters =
        List.of(
            "",
            "\n",
            "\"",
            "(",
            ")",
            ".",
            "/",
            "@",
            "{",
            "]",
            "null",
            "\u001b[2J",
            "99999999999999999999",
            "-");
    for (int changes = 1 + random.nextInt(20); changes > 0; changes--) {
      int at = random.nextInt(text.length() + 1);
      int from = random.nextInt(whole.length());
      text.replace(
          at,
          at + random.nextInt(random.nextBoolean() ? 2 : 60),
          random.nextBoolean()
              ? splinters.get(random.nextInt(splinters.size()))
              : whole.substring(from, Math.min(whole.length(), from + random.nextInt(200))));
    }
    byte[] bytes = text.toString().getBytes(UTF_8);
    bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
    return bytes;
  }
}
