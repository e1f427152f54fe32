package demo.bench.row;

import static demo.bench.jvm.Contender.BARE;
import static demo.bench.jvm.Contender.DYNAMICTP;
import static demo.bench.jvm.Contender.MICROMETER;
import static demo.bench.jvm.Contender.POOLSCOPE;
import static demo.bench.jvm.Contender.SAMPLING_OFF;
import static java.util.Objects.requireNonNull;

import demo.bench.figure.Report;
import demo.bench.figure.Target;
import demo.bench.jmh.AfterIdle;
import demo.bench.jmh.ParallelStream;
import demo.bench.jmh.QueueThenDrain;
import demo.bench.jmh.Rejection;
import demo.bench.jmh.SocketRead;
import demo.bench.jmh.ThreadLocalAccess;
import demo.bench.jvm.Contender;
import demo.bench.row.Fork.Figures;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The rows that JMH measures. */
record HotPath(Plan plan, Report report) {
  private static final Target NEARLY_BARE = Target.atLeast(0.98);

  void emptyTask(String method) throws Exception {
    Map<Contender, List<Figures>> forks =
        forks(
            QueueThenDrain.class,
            method,
            Map.of(),
            BARE,
            POOLSCOPE,
            MICROMETER,
            SAMPLING_OFF,
            DYNAMICTP);
    Rounds time = new Rounds(forks, Figures::scores);
    Rounds bytes = new Rounds(forks, round -> List.of(round.bytesPerOperation()));
    time.print(report, "ns a task");
    bytes.print(report, "bytes a task");
    for (Contender contender : List.of(POOLSCOPE, SAMPLING_OFF, MICROMETER, DYNAMICTP)) {
      time.added(contender).ifPresent(added -> report.figure("ns added, " + contender, added));
    }
    judgeAddedTime(time, POOLSCOPE, Target.atMost(0.15));
    judgeAddedTime(time, SAMPLING_OFF, Target.atMost(0.6));
    bytes
        .added(POOLSCOPE)
        .ifPresent(added -> report.judge("bytes added to a task", added, Target.under(1)));
    judgeTimedBytes(bytes);
  }

  void taskAfterIdle() throws Exception {
    Map<Contender, List<Figures>> forks =
        forks(AfterIdle.class, "execute", Map.of(), BARE, SAMPLING_OFF, MICROMETER);
    Rounds time = new Rounds(forks, Figures::scores);
    time.print(report, "ns a task");
    for (Contender contender : List.of(SAMPLING_OFF, MICROMETER)) {
      time.added(contender).ifPresent(added -> report.figure("ns added, " + contender, added));
    }
    judgeAddedTime(time, SAMPLING_OFF, Target.under(0.9));
    judgeTimedBytes(new Rounds(forks, round -> List.of(round.bytesPerOperation())));
  }

  void throughput(Class<?> benchmarks) throws Exception {
    Rounds rate = scores(benchmarks, "execute", BARE, MICROMETER, POOLSCOPE, DYNAMICTP);
    rate.print(report, "million tasks a second");
    rate.ratio(POOLSCOPE, BARE)
        .ifPresent(ratio -> report.figure("throughput, poolscope / bare", ratio));
    for (Contender peer : List.of(MICROMETER, DYNAMICTP)) {
      rate.ratio(POOLSCOPE, peer)
          .ifPresent(
              ratio -> report.judge("throughput, poolscope / " + peer, ratio, Target.over(1)));
    }
  }

  void tenMicroseconds() throws Exception {
    Rounds time = scores(QueueThenDrain.class, "tenMicroseconds", BARE, POOLSCOPE, MICROMETER);
    time.print(report, "ns a task");
    time.ratio(BARE, MICROMETER)
        .ifPresent(ratio -> report.figure("throughput, micrometer / bare", ratio));
    judgeAgainstBare(time);
  }

  void rejection() throws Exception {
    for (String queued : List.of("40", "4000", "400000")) {
      Map<String, String> parameters = Map.of(Rejection.QUEUED, queued);
      Rounds time =
          new Rounds(
              forks(Rejection.class, "execute", parameters, BARE, POOLSCOPE), Figures::scores);
      time.print(report, "ns a rejection, " + queued + " queued");
      String label = "time with " + queued + " queued, poolscope / bare";
      time.ratio(POOLSCOPE, BARE).ifPresent(ratio -> report.judge(label, ratio, Target.atMost(10)));
    }
  }

  void parallelStream() throws Exception {
    Rounds time = scores(ParallelStream.class, "sum", BARE, POOLSCOPE);
    time.print(report, "microseconds a stream");
    judgeAgainstBare(time);
  }

  void threadLocal() throws Exception {
    for (String method : List.of("get", "set")) {
      Rounds time = scores(ThreadLocalAccess.class, method, BARE, POOLSCOPE);
      time.print(report, "ns a " + method);
      time.added(POOLSCOPE)
          .ifPresent(added -> report.judge("ns added to a " + method, added, Target.atMost(3)));
    }
  }

  void socketRead() throws Exception {
    Map<Contender, List<Figures>> forks =
        forks(SocketRead.class, "read", Map.of(), BARE, POOLSCOPE);
    Rounds time = new Rounds(forks, Figures::scores);
    time.print(report, "ns a read");
    time.ratio(POOLSCOPE, BARE)
        .ifPresent(ratio -> report.judge("time, poolscope / bare", ratio, Target.under(1.02)));
    new Rounds(forks, round -> List.of(round.bytesPerOperation()))
        .added(POOLSCOPE)
        .ifPresent(added -> report.judge("bytes added to a read", added, Target.under(1)));
  }

  private void judgeAddedTime(Rounds time, Contender contender, Target target) {
    String label = "time added, " + contender + " / micrometer";
    time.addedRatio(contender, MICROMETER).ifPresent(ratio -> report.judge(label, ratio, target));
  }

  private void judgeTimedBytes(Rounds bytes) {
    bytes.added(MICROMETER).ifPresent(added -> report.figure("bytes added, micrometer", added));
    bytes
        .addedRatio(SAMPLING_OFF, MICROMETER)
        .ifPresent(ratio -> report.figure("bytes added, sampling-off / micrometer", ratio));
    bytes
        .added(SAMPLING_OFF)
        .ifPresent(added -> report.judge("bytes added to a timed task", added, Target.under(16)));
  }

  private void judgeAgainstBare(Rounds time) {
    time.ratio(BARE, POOLSCOPE)
        .ifPresent(ratio -> report.judge("throughput, poolscope / bare", ratio, NEARLY_BARE));
  }

  private Rounds scores(Class<?> benchmarks, String method, Contender... contenders)
      throws Exception {
    return new Rounds(forks(benchmarks, method, Map.of(), contenders), Figures::scores);
  }

  private Map<Contender, List<Figures>> forks(
      Class<?> benchmarks, String method, Map<String, String> parameters, Contender... contenders)
      throws Exception {
    Map<Contender, List<Figures>> results = new EnumMap<>(Contender.class);
    for (int round = 0; round < plan.rounds(3, 1); round++) {
      round(benchmarks, method, parameters, plan.among(contenders))
          .forEach(
              (contender, figures) ->
                  results.computeIfAbsent(contender, key -> new ArrayList<>()).add(figures));
    }
    return results;
  }

  private Map<Contender, Figures> round(
      Class<?> benchmarks,
      String method,
      Map<String, String> parameters,
      List<Contender> contenders)
      throws Exception {
    Map<Contender, Fork> forks = new EnumMap<>(Contender.class);
    try {
      for (Contender contender : contenders) {
        forks.put(contender, new Fork(plan, contender, benchmarks, method, parameters));
      }
      Rounds.takeTurns(
          contenders,
          Fork.turns(plan),
          contender -> requireNonNull(forks.get(contender)).takeTurn());
      Map<Contender, Figures> figures = new EnumMap<>(Contender.class);
      for (Map.Entry<Contender, Fork> fork : forks.entrySet()) {
        figures.put(fork.getKey(), fork.getValue().figures());
      }
      return figures;
    } finally {
      for (Fork fork : forks.values()) {
        fork.close();
      }
    }
  }
}
