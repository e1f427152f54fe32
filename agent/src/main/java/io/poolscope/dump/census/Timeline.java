package io.poolscope.dump.census;

import io.poolscope.dump.Dump;
import io.poolscope.dump.DumpedThread;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The dumps of one JVM in the order in which they were taken, each once. */
final class Timeline {
  /** Older ones say little about what is wrong at the end. */
  static final int MAX_DUMPS = 100;

  final List<Dump> dumps = new ArrayList<>();

  /** Those of other JVMs, as after a restart. */
  final List<Dump> foreign = new ArrayList<>();

  final int tooOld;
  private final Dump.@Nullable Clock clock;

  Timeline(List<Dump> given) {
    List<Dump> byDate = new ArrayList<>(given);
    sort(byDate, sharedClock(byDate, Dump.Clock.UTC, Dump.Clock.LOCAL));
    Dump newest = byDate.get(byDate.size() - 1);
    given.forEach(dump -> (isOfSameJvm(dump, newest) ? dumps : foreign).add(dump));
    clock = sharedClock(dumps, Dump.Clock.values());
    sort(dumps, clock);
    for (int i = dumps.size() - 1; i > 0; i--) {
      if (isSameMoment(dumps.get(i - 1), dumps.get(i))) {
        dumps.remove(dumps.get(i).isWhole ? i - 1 : i);
      }
    }
    tooOld = Math.max(0, dumps.size() - MAX_DUMPS);
    dumps.subList(0, tooOld).clear();
  }

  private static Dump.@Nullable Clock sharedClock(List<Dump> dumps, Dump.Clock... clocks) {
    return Stream.of(clocks)
        .filter(clock -> dumps.stream().allMatch(dump -> dump.millis.containsKey(clock)))
        .findFirst()
        .orElse(null);
  }

  private static void sort(List<Dump> dumps, Dump.@Nullable Clock clock) {
    if (clock != null) {
      dumps.sort(Comparator.comparingLong(dump -> dump.millis.getOrDefault(clock, 0L)));
    }
  }

  private static boolean isOfSameJvm(Dump one, Dump other) {
    return one.identity.entrySet().stream()
        .allMatch(
            fact ->
                other
                    .identity
                    .getOrDefault(fact.getKey(), fact.getValue())
                    .equals(fact.getValue()));
  }

  /** A dump that is given twice would make every thread look stuck. */
  private boolean isSameMoment(Dump one, Dump other) {
    if (clock != null) {
      return millisOf(one) == millisOf(other);
    }
    return one.threads.size() == other.threads.size()
        && one.threads.values().stream()
            .allMatch(
                thread -> {
                  DumpedThread same = other.threads.get(thread.id);
                  return same != null
                      && Arrays.equals(same.stack, thread.stack)
                      && same.waits == thread.waits
                      && same.cpuNanos == thread.cpuNanos;
                });
  }

  /** Always 0 if the dumps do not tell their times. */
  long millisOf(Dump dump) {
    return clock == null ? 0 : dump.millis.getOrDefault(clock, 0L);
  }

  Dump last() {
    return dumps.get(dumps.size() - 1);
  }

  @Nullable Long spanMillis() {
    return clock == null ? null : Long.valueOf(millisOf(last()) - millisOf(dumps.get(0)));
  }
}
