package io.poolscope.aggregate;

import io.poolscope.aggregate.timing.Summarizer;
import io.poolscope.memory.Reservation;
import io.poolscope.memory.Store;
import io.poolscope.model.BusinessNames;
import io.poolscope.model.TaskTypeSnapshot;
import io.poolscope.task.TaskType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The task types of one row, and their names. */
final class TypeRows {
  /** With its snapshot, and without the slices of its timings. */
  private static final int TYPE_BYTES = 4096;

  /** As of the last snapshot. */
  TypeSum all = new TypeSum();

  private final Map<String, TypeRow> byKey = new LinkedHashMap<>();
  private final Map<String, TypeSum> byName = new LinkedHashMap<>();
  private final BiFunction<Class<?>, String, @Nullable Integer> firstLine;
  private final Reservation memory = new Reservation(Store.ROWS);
  private final Reservation timingMemory = new Reservation(Store.TIMINGS);
  private BusinessNames businessNames = BusinessNames.NONE;
  private boolean named = true;

  TypeRows(BiFunction<Class<?>, String, @Nullable Integer> firstLine) {
    this.firstLine = firstLine;
  }

  TypeRow of(TaskType wanted) {
    boolean fits =
        byKey.containsKey(wanted.key)
            || (byKey.size() < TaskType.MAX_IN_A_POOL && memory.add(TYPE_BYTES));
    TaskType type = fits ? wanted : TaskType.OTHER;
    TypeRow row = byKey.get(type.key);
    if (row == null) {
      row = new TypeRow(type, timingMemory);
      byKey.put(type.key, row);
      named = false;
    }
    return row;
  }

  void close() {
    memory.close();
    timingMemory.close();
  }

  String nameOf(TaskType type) {
    TypeRow row = byKey.get(type.key);
    return row == null ? type.shortName() : row.name;
  }

  Collection<TypeRow> each() {
    return byKey.values();
  }

  List<TaskTypeSnapshot> snapshot(BusinessNames names, double rateSeconds, Summarizer summarizer) {
    if (!named || !names.equals(businessNames)) {
      rename(names);
    }
    List<TaskTypeSnapshot> snapshots = new ArrayList<>(byName.size());
    for (Map.Entry<String, TypeSum> type : byName.entrySet()) {
      snapshots.add(type.getValue().snapshot(type.getKey(), rateSeconds, summarizer));
    }
    return snapshots;
  }

  private void rename(BusinessNames names) {
    Map<String, Integer> uses = new HashMap<>();
    for (TypeRow row : each()) {
      uses.merge(row.type.shortName(), row.type.givenName == null ? 1 : 0, Integer::sum);
    }
    Set<String> taken = new HashSet<>();
    byName.clear();
    all = new TypeSum();
    for (TypeRow row : each()) {
      String own = row.type.givenName;
      if (own == null) {
        own =
            uses.getOrDefault(row.type.shortName(), 0) > 1
                ? distinctName(row)
                : row.type.shortName();
        own = taken.add(own) ? own : row.type.key;
      }
      String business = row.type == TaskType.OTHER ? null : names.task(own);
      row.name = business == null ? own : business;
      byName.computeIfAbsent(row.name, name -> new TypeSum()).add(row);
      all.add(row);
    }
    byName.values().forEach(TypeSum::keepParts);
    businessNames = names;
    named = true;
  }

  private String distinctName(TypeRow row) {
    if (row.distinctName == null) {
      Class<?> holder = row.type.holder();
      Integer line =
          holder == null || row.type.method == null
              ? null
              : firstLine.apply(holder, row.type.method);
      row.distinctName = line == null ? row.type.key : row.type.shortName() + ":" + line;
    }
    return row.distinctName;
  }
}
