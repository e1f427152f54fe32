package io.poolscope.dump.census;

import io.poolscope.jvm.Frames;
import io.poolscope.model.DumpedRow;
import io.poolscope.model.ThreadGroupSnapshot;
import io.poolscope.pool.PoolNames;
import io.poolscope.pool.ThreadGroupNames;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Puts each thread into a row, by its name. It stays there, whatever a task calls it later. */
final class RowNames {
  static final int MAX_ROWS = 1000;
  private static final String CARRIERS = "carriers";

  /** From this many pools whose names differ only in a number, they are one row. */
  private static final int MANY_POOLS = 50;

  /** What a task has appended to its worker's name. */
  private static final Pattern AFTER_COUNTER =
      Pattern.compile(
          "(?<=[-#_]\\d{1,9})[\\s:|\\[(]+[^-].*(?<![-#]\\d{1,9})$|(?<=[-#_]\\d{1,9})\\s+[A-Z]{3,7} .*|(?<=[-#_]\\d{1,9})\\s.*/.*");

  private static final Pattern NUMBER = Pattern.compile("-?\\d+");

  private final Map<Long, String> byThread = new HashMap<>();
  private final Map<String, DumpedRow.Sort> sorts = new HashMap<>();

  /** The names of the pools, by what is left of them without numbers. */
  private final Map<String, Set<String>> poolsAlike = new HashMap<>();

  String rowOf(Sighting each) {
    return each.role == Role.PINNED
        ? CARRIERS
        : Objects.requireNonNull(byThread.get(each.thread.id));
  }

  DumpedRow.Sort sortOf(String row) {
    return sorts.getOrDefault(row, DumpedRow.Sort.GROUP);
  }

  /** For each dump, before its threads are asked for. */
  void learn(Collection<Sighting> all) {
    Map<Sighting, String> names = new LinkedHashMap<>();
    Set<String> ofCarriers = new HashSet<>();
    for (Sighting each : all) {
      if (each.role == Role.CARRIER) {
        ofCarriers.add(ownName(each));
      }
      if (!byThread.containsKey(each.thread.id)) {
        String name = ownName(each);
        names.put(each, name);
        if (each.role.isWorker()) {
          poolsAlike.computeIfAbsent(withoutNumbers(name), key -> new HashSet<>()).add(name);
        }
      }
    }
    names.forEach((each, name) -> byThread.put(each.thread.id, admit(each, name)));
    if (!ofCarriers.isEmpty() || all.stream().anyMatch(each -> each.role == Role.PINNED)) {
      sorts.put(CARRIERS, DumpedRow.Sort.CARRIERS);
      byThread.replaceAll((id, row) -> ofCarriers.contains(row) ? CARRIERS : row);
    }
  }

  private String admit(Sighting each, String name) {
    DumpedRow.Sort sort =
        each.role == Role.EVENT_LOOP
            ? DumpedRow.Sort.EVENT_LOOPS
            : each.role.isWorker() ? DumpedRow.Sort.POOL : DumpedRow.Sort.GROUP;
    String row = name;
    if (sort == DumpedRow.Sort.POOL
        && poolsAlike.getOrDefault(withoutNumbers(name), Collections.emptySet()).size()
            >= MANY_POOLS) {
      sort = DumpedRow.Sort.MANY_POOLS;
      row = withoutNumbers(name);
    }
    if (!sorts.containsKey(row) && sorts.size() >= MAX_ROWS) {
      return ThreadGroupSnapshot.OTHER;
    }
    sorts.merge(row, sort, (known, other) -> known == DumpedRow.Sort.GROUP ? other : known);
    return row;
  }

  private static String withoutNumbers(String name) {
    return NUMBER.matcher(name).replaceAll("");
  }

  private static String ownName(Sighting each) {
    String name = each.thread.name.substring(0, Math.min(200, each.thread.name.length()));
    if (each.role.isWorker() || each.role == Role.CARRIER || each.role == Role.EVENT_LOOP) {
      return PoolNames.originOf(null, AFTER_COUNTER.matcher(name).replaceFirst(""), null, null)
          .name;
    }
    // A dump does not have the words of the thread's code, but a request's text seldom has only
    // letters.
    String pattern =
        ThreadGroupNames.byName(name, word -> word.chars().noneMatch(Character::isDigit));
    return pattern != null ? pattern : afterCode(each.thread.stack);
  }

  private static String afterCode(StackTraceElement[] stack) {
    for (int i = stack.length - 1; i >= 0; i--) {
      String type = stack[i].getClassName();
      if (!Frames.isJdk(type) && !Frames.isGenerated(type)) {
        return PoolNames.clean(
            Frames.simpleName(type) + "." + Frames.sourceMethod(stack[i].getMethodName()));
      }
    }
    return "Thread";
  }
}
