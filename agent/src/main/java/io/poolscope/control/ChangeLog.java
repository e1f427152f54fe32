package io.poolscope.control;

import static java.util.stream.Collectors.toList;

import io.poolscope.model.Changes;
import io.poolscope.model.Setting;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The latest changes. Nothing that can block runs under its monitor. */
final class ChangeLog {
  static final int MAX_CHANGES = 1000;

  /** So that a restless application cannot push the operators' changes out. */
  private static final int MAX_AUTOMATIC = MAX_CHANGES / 2;

  /** They count apart from all others, and so push none of those out. */
  static final int MAX_TUNING_STEPS = 500;

  private static final int MAX_STEPS = 20 * MAX_CHANGES;

  private final NavigableMap<Long, ChangeLogEntry> entries = new TreeMap<>();
  private long dropped;
  private int automatic;
  private int steps;
  private int tuningSteps;

  synchronized void add(ChangeLogEntry entry) {
    entries.put(entry.id, entry);
    if (entry.isTuningStep()) {
      tuningSteps++;
      dropOldTuningSteps();
      return;
    }
    automatic += entry.isAutomatic() ? 1 : 0;
    steps += entry.stepByPoolKey.size();
    while (entries.size() - tuningSteps > MAX_CHANGES || steps > MAX_STEPS) {
      boolean automaticFirst = automatic > MAX_AUTOMATIC;
      ChangeLogEntry oldest =
          entries.headMap(entry.id).values().stream()
              .filter(each -> !each.isTuningStep())
              .filter(each -> automaticFirst ? each.isAutomatic() : !each.isPending())
              .findFirst()
              .orElse(null);
      if (oldest == null) {
        return;
      }
      entries.remove(oldest.id);
      automatic -= oldest.isAutomatic() ? 1 : 0;
      steps -= oldest.stepByPoolKey.size();
      dropped++;
    }
  }

  private void dropOldTuningSteps() {
    ChangeLogEntry oldest =
        tuningSteps > MAX_TUNING_STEPS
            ? first(entries.values(), each -> each.isTuningStep() && !each.isPending())
            : null;
    if (oldest != null) {
      entries.remove(oldest.id);
      tuningSteps--;
      dropped++;
    }
  }

  synchronized @Nullable ChangeLogEntry find(long id) {
    return entries.get(id);
  }

  synchronized long count() {
    return entries.size() + dropped;
  }

  synchronized Changes changes(boolean allowed) {
    return new Changes(
        entries.values().stream().map(entry -> entry.change).collect(toList()), dropped, allowed);
  }

  /** The temporary changes that have not been undone, newest first. */
  synchronized List<ChangeLogEntry> pending() {
    List<ChangeLogEntry> pending = new ArrayList<>(entries.descendingMap().values());
    pending.removeIf(entry -> !entry.isPending());
    return pending;
  }

  /** The changes in force that decide this setting of this pool, newest first. */
  synchronized List<ChangeLogEntry> deciding(long poolKey, Setting setting) {
    List<ChangeLogEntry> deciding = new ArrayList<>(entries.descendingMap().values());
    deciding.removeIf(entry -> !entry.decides(poolKey, setting));
    return deciding;
  }

  synchronized @Nullable ChangeLogEntry newest(
      long poolKey, Setting setting, @Nullable ChangeLogEntry except) {
    return first(
        entries.descendingMap().values(),
        entry -> !entry.equals(except) && entry.decides(poolKey, setting));
  }

  /** The next change in force that has set this setting of this pool again. */
  synchronized @Nullable ChangeLogEntry over(ChangeLogEntry entry, long poolKey, Setting setting) {
    return first(
        entries.tailMap(entry.id, false).values(), later -> later.decides(poolKey, setting));
  }

  /** The oldest step of a temporary change that will take this setting of this pool back. */
  synchronized @Nullable PoolChange temporary(long poolKey, Setting setting) {
    ChangeLogEntry entry =
        first(entries.values(), each -> each.isPending() && each.decides(poolKey, setting));
    return entry == null ? null : entry.step(poolKey);
  }

  private static @Nullable ChangeLogEntry first(
      Collection<ChangeLogEntry> entries, Predicate<ChangeLogEntry> test) {
    return entries.stream().filter(test).findFirst().orElse(null);
  }
}
