package io.poolscope.aggregate;

import io.poolscope.memory.Store;
import io.poolscope.model.BusinessNames;
import io.poolscope.model.History;
import io.poolscope.model.PoolKind;
import io.poolscope.model.PoolOrigin;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.ThreadGroupSnapshot;
import io.poolscope.pool.Labels;
import io.poolscope.pool.PoolNames;
import io.poolscope.task.TaskType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Gives each pool object its row, and each row a name that no other has. */
final class Rows {
  private static final int MAX_ROWS = 1000;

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

  Rows(BiFunction<Class<?>, String, @Nullable Integer> firstLine) {
    this.firstLine = firstLine;
  }

  /** Null for a pool with a provisional origin while there is no room to show it. */
  @Nullable Row place(PoolTotals pool, PoolOrigin origin, boolean isProvisional, long now) {
    Row row = pool.row;
    if (row != null && (isProvisional || !isProvisional(row))) {
      return row;
    }
    if (isProvisional) {
      return placeProvisionally(pool, origin);
    }
    if (row != null) {
      leaveProvisional(row, pool);
    }
    row = rowOf(origin, pool.identity.kind, now);
    row.add(pool);
    return row;
  }

  /** It allocates nothing. */
  void remove(PoolTotals pool, Row row, boolean abandoned, long now) {
    row.abandoned += abandoned ? 1 : 0;
    if (isProvisional(row)) {
      leaveProvisional(row, pool);
    } else {
      row.remove(pool, now);
    }
  }

  private boolean isProvisional(Row row) {
    return provisional.get(row.origin) == row;
  }

  private void leaveProvisional(Row row, PoolTotals pool) {
    row.pools.remove(pool);
    row.forgetSnapshot();
    row.created--;
    pool.row = null;
    if (row.pools.isEmpty()) {
      provisional.remove(row.origin);
      row.close();
      named = false;
    }
  }

  List<Row> all() {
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

  void use(BusinessNames businessNames) {
    names = businessNames;
    named = false;
  }

  BusinessNames businessNames() {
    return names;
  }

  @Nullable String overflow() {
    return overflowed
        ? "There are more than "
            + maxRows
            + " pool names; the later ones are summed under "
            + PoolSnapshot.OTHER
            + "."
        : null;
  }

  /** Every pool has been placed that was known at that time. */
  Labels labels(long placedNanos) {
    return new Labels() {
      @Override
      public boolean covers(long nanos) {
        return nanos - placedNanos <= 0;
      }

      @Override
      public String pool(PoolOrigin origin) {
        if (origin.isOfGroup()) {
          return ThreadGroupSnapshot.nameBeside(
              name -> all().stream().anyMatch(row -> row.name.equals(name)), origin.name);
        }
        Row row = byOrigin.get(origin);
        return row == null ? PoolSnapshot.OTHER : row.name;
      }

      @Override
      public String task(PoolOrigin origin, TaskType type) {
        Row row = byOrigin.get(origin);
        return row == null ? type.shortName() : row.types.nameOf(type);
      }
    };
  }

  private @Nullable Row placeProvisionally(PoolTotals pool, PoolOrigin origin) {
    Row row = provisional.get(origin);
    if (row == null && provisional.size() < maxRows) {
      row = addRow(provisional, origin, origin.name, origin, pool.identity.kind);
      named = false;
    }
    if (row != null) {
      row.add(pool);
    }
    return row;
  }

  private Row rowOf(PoolOrigin origin, PoolKind kind, long now) {
    Row row = byOrigin.get(origin);
    if (row != null) {
      return row;
    }
    if (!origin.equals(PoolOrigin.OTHER) && !hasRoom(now)) {
      return rowOf(PoolOrigin.OTHER, kind, now);
    }
    String name = origin.name;
    // A pool that is made again after a shutdown takes over its predecessor's row.
    for (int n = 2; (row = byOwnName.get(name)) != null && !succeeds(origin, row); n++) {
      name = origin.name + "~" + n;
    }
    if (row == null) {
      row = addRow(byOwnName, name, name, origin, kind);
    }
    if (row == null) {
      return rowOf(PoolOrigin.OTHER, kind, now);
    }
    row.origin = origin;
    byOrigin.put(origin, row);
    named = false;
    return row;
  }

  /** Null if the memory budget has no room. The row that sums the rest always has. */
  private <K> @Nullable Row addRow(
      Map<K, Row> rows, K key, String name, PoolOrigin origin, PoolKind kind) {
    Row row = new Row(name, origin, kind, new TypeRows(firstLine));
    if (!origin.equals(PoolOrigin.OTHER) && !row.memory.add(Row.BYTES)) {
      return null;
    }
    try {
      rows.put(key, row);
    } finally {
      if (rows.get(key) != row) {
        row.close();
      }
    }
    return row;
  }

  /** Two places in one method that make default-named pools are two pools, not one made again. */
  private static boolean succeeds(PoolOrigin origin, Row row) {
    // Its own row is found here if the heap ran out while that was being entered.
    return row.origin.equals(origin) || (!origin.namedAfterCode && !row.isInUse());
  }

  private boolean hasRoom(long now) {
    if (byOwnName.size() >= maxRows
        || byOrigin.size() >= MAX_ORIGINS
        || Store.ROWS.isFullFor(Row.BYTES)) {
      dropEnded(now);
    }
    boolean room = byOwnName.size() < maxRows && byOrigin.size() < MAX_ORIGINS;
    overflowed |= !room;
    return room;
  }

  private void dropEnded(long now) {
    for (Iterator<Row> each = byOwnName.values().iterator(); each.hasNext(); ) {
      Row row = each.next();
      if (row.pools.isEmpty() && now - row.emptySinceNanos > KEEP_ENDED_NANOS) {
        each.remove();
        row.close();
      }
    }
    byOrigin.values().removeIf(row -> byOwnName.get(row.ownName) != row);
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
