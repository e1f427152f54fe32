package io.poolscope.aggregate;

import io.poolscope.capture.PoolCapture;
import io.poolscope.model.BusinessNames;
import io.poolscope.model.History;
import io.poolscope.model.PoolOrigin;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.pool.Labels;
import io.poolscope.pool.PoolNames;
import io.poolscope.task.TaskType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Gives each pool object its row, and each row a name that no other has. */
public final class Rows implements Labels {
  static final int MAX_ROWS = 1000;

  private static final int MAX_ORIGINS = 10 * MAX_ROWS;
  private static final long KEEP_ENDED_NANOS = TimeUnit.SECONDS.toNanos(History.SECONDS);

  private final Map<String, Row> byOwnName = new LinkedHashMap<>();
  private final Map<PoolOrigin, Row> byOrigin = new HashMap<>();

  /** Rows of pools that have no thread yet, and may be renamed by their first. */
  private final Map<PoolOrigin, Row> provisional = new LinkedHashMap<>();

  private final BiFunction<Class<?>, String, @Nullable Integer> firstLine;
  private final int maxRows =
      (int) Math.max(100, Math.min(MAX_ROWS, Runtime.getRuntime().maxMemory() >> 18));
  private BusinessNames names = BusinessNames.NONE;
  private boolean named;
  private boolean overflowed;

  public Rows(BiFunction<Class<?>, String, @Nullable Integer> firstLine) {
    this.firstLine = firstLine;
  }

  /** Null for an unused pool while there is no room to show it. */
  public @Nullable Row place(PoolCapture capture, long now) {
    Row row = capture.harvest.row;
    if (row != null && !isProvisional(row)) {
      return row;
    }
    if (row == null) {
      capture.originSoFar();
    }
    // Tasks without a thread: the name waits a moment, in case one is just starting.
    if (!capture.isNamed()
        && !(capture.harvest.hasCounts() && capture.harvest.hasWaitedForThread(now))) {
      return row != null ? row : placeProvisionally(capture);
    }
    if (row != null) {
      leaveProvisional(row, capture);
    }
    row = rowOf(capture.origin(), now);
    row.add(capture);
    return row;
  }

  public boolean isProvisional(Row row) {
    return provisional.get(row.origin) == row;
  }

  public void leaveProvisional(Row row, PoolCapture capture) {
    row.records.remove(capture);
    row.forgetSnapshot();
    row.created--;
    capture.harvest.row = null;
    if (row.records.isEmpty()) {
      provisional.remove(row.origin);
      named = false;
    }
  }

  public List<Row> all() {
    List<Row> all = new ArrayList<>(byOwnName.values());
    all.addAll(provisional.values());
    if (!named) {
      rename(all);
    }
    Row other = byOrigin.get(PoolOrigin.OTHER);
    if (other != null && other.types.each().isEmpty()) {
      all.remove(other);
    }
    return all;
  }

  public void use(BusinessNames businessNames) {
    names = businessNames;
    named = false;
  }

  public BusinessNames businessNames() {
    return names;
  }

  public @Nullable String overflow() {
    return overflowed
        ? "There are more than "
            + maxRows
            + " pool names; the later ones are summed under "
            + PoolSnapshot.OTHER
            + "."
        : null;
  }

  @Override
  public String pool(PoolOrigin origin) {
    Row row = byOrigin.get(origin);
    return row == null ? PoolSnapshot.OTHER : row.name;
  }

  @Override
  public String task(PoolOrigin origin, TaskType type) {
    Row row = byOrigin.get(origin);
    return row == null ? type.shortName() : row.types.nameOf(type);
  }

  private @Nullable Row placeProvisionally(PoolCapture capture) {
    PoolOrigin origin = capture.originSoFar();
    Row row = provisional.get(origin);
    if (row == null && provisional.size() < maxRows) {
      row = new Row(origin.name, origin, new TypeRows(firstLine));
      provisional.put(origin, row);
      named = false;
    }
    if (row != null) {
      row.add(capture);
    }
    return row;
  }

  private Row rowOf(PoolOrigin origin, long now) {
    Row row = byOrigin.get(origin);
    if (row != null) {
      return row;
    }
    if (!origin.equals(PoolOrigin.OTHER) && !hasRoom(now)) {
      overflowed = true;
      return rowOf(PoolOrigin.OTHER, now);
    }
    String name = origin.name;
    // A pool that is made again after a shutdown takes over its predecessor's row.
    for (int n = 2; (row = byOwnName.get(name)) != null && !succeeds(origin, row); n++) {
      name = origin.name + "~" + n;
    }
    if (row == null) {
      row = new Row(name, origin, new TypeRows(firstLine));
      byOwnName.put(name, row);
    }
    row.origin = origin;
    byOrigin.put(origin, row);
    named = false;
    return row;
  }

  /** Two places in one method that make default-named pools are two pools, not one made again. */
  private static boolean succeeds(PoolOrigin origin, Row row) {
    // Its own row is found here if the heap ran out while that was being entered.
    return row.origin.equals(origin) || (!origin.namedAfterCode && !row.isInUse());
  }

  private boolean hasRoom(long now) {
    if (byOwnName.size() >= maxRows || byOrigin.size() >= MAX_ORIGINS) {
      byOwnName
          .values()
          .removeIf(row -> row.records.isEmpty() && now - row.emptySinceNanos > KEEP_ENDED_NANOS);
      byOrigin.values().removeIf(row -> byOwnName.get(row.ownName) != row);
    }
    return byOwnName.size() < maxRows && byOrigin.size() < MAX_ORIGINS;
  }

  private void rename(List<Row> all) {
    Set<String> taken = new HashSet<>();
    for (Row row : all) {
      boolean stable = row.origin.stable && row.ownName.equals(row.origin.name);
      String business = stable ? names.pool(row.ownName) : null;
      String wanted = business == null ? row.ownName : PoolNames.clean(business);
      row.name = wanted;
      for (int n = 2; !taken.add(row.name); n++) {
        row.name = wanted + "~" + n;
      }
      row.forgetSnapshot();
      row.nameStable = stable && row.name.equals(wanted);
    }
    named = true;
  }
}
