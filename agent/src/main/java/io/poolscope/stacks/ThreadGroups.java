package io.poolscope.stacks;

import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.SampledPool;
import io.poolscope.model.Snapshot;
import io.poolscope.model.ThreadGroupSnapshot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The rows of the threads that are in no known pool. */
final class ThreadGroups {
  static final int MAX_GROUPS = 200;

  private final Map<String, GroupHistory> byPattern = new LinkedHashMap<>();
  private final Map<String, GroupHistory> byPool = new HashMap<>();
  private long tickSecond = -1;

  GroupHistory of(String pattern, boolean virtual, long now) {
    GroupHistory group = byPattern.get(pattern);
    if (group != null) {
      return group.virtual == virtual
          ? group
          : of(pattern + (virtual ? "~virtual" : "~platform"), virtual, now);
    }
    if (byPattern.size() >= MAX_GROUPS) {
      remove(byPattern.values(), each -> each.wasEmpty);
    }
    if (pattern.startsWith(ThreadGroupSnapshot.OTHER)) {
      group = new GroupHistory(pattern, false, virtual, now);
      byPattern.put(pattern, group);
      return group;
    }
    group =
        byPattern.size() < MAX_GROUPS
            ? add(byPattern, new GroupHistory(pattern, false, virtual, now))
            : null;
    return group != null ? group : of(ThreadGroupSnapshot.OTHER, virtual, now);
  }

  /**
   * For the threads of a pool that runs tasks which it does not count. Null if there is no room.
   */
  @Nullable GroupHistory ofPool(String pool, boolean virtual, long now) {
    GroupHistory group = byPool.get(pool);
    return group != null ? group : add(byPool, new GroupHistory(pool, true, virtual, now));
  }

  /** For the virtual threads of a thread-per-task executor. */
  GroupHistory ofExecutor(String pool, long now) {
    GroupHistory group = ofPool(pool, true, now);
    return group != null ? group : of(ThreadGroupSnapshot.OTHER, true, now);
  }

  private static @Nullable GroupHistory add(Map<String, GroupHistory> groups, GroupHistory group) {
    if (!group.memory.add(GroupHistory.BYTES)) {
      return null;
    }
    groups.put(group.pattern, group);
    return group;
  }

  List<GroupHistory> all() {
    List<GroupHistory> all = new ArrayList<>(byPattern.values());
    all.addAll(byPool.values());
    return all;
  }

  /** After a round. */
  void dropExpired(long now) {
    remove(byPattern.values(), group -> group.hasExpired(now));
    remove(
        byPool.values(),
        group ->
            (group.virtual || group.sampled != null) ? group.hasExpired(now) : group.isEmpty());
  }

  private static void remove(Collection<GroupHistory> groups, Predicate<GroupHistory> unwanted) {
    for (Iterator<GroupHistory> each = groups.iterator(); each.hasNext(); ) {
      GroupHistory group = each.next();
      if (unwanted.test(group)) {
        each.remove();
        group.close();
      }
    }
  }

  /** Once a tick. It adds the pools that are known from their threads to the map. */
  List<ThreadGroupSnapshot> tick(
      Snapshot snapshot, boolean withUnconfirmed, Map<String, SampledPool> pools) {
    long second = snapshot.observedMillis / 1000;
    int seconds = tickSecond < 0 ? 1 : (int) Math.max(1, second - tickSecond);
    tickSecond = second;
    Predicate<String> isPool = poolNames(snapshot)::contains;
    List<ThreadGroupSnapshot> rows = new ArrayList<>();
    for (GroupHistory group : all()) {
      if (group.isConfirmed() || withUnconfirmed) {
        PoolSnapshot pool = group.sampled == null ? null : snapshot.pool(group.pattern);
        if (group.sampled != null) {
          group.sampled.queued = pool == null || pool.queue.due == null ? -1 : pool.queue.due;
        }
        ThreadGroupSnapshot row = group.tick(nameOf(group, isPool), seconds);
        rows.add(row);
        SampledPool sampled = group.asPool(row);
        if (sampled != null) {
          pools.put(row.name, sampled);
        }
      }
    }
    return rows;
  }

  static Set<String> poolNames(Snapshot snapshot) {
    Set<String> names = new HashSet<>();
    snapshot.pools.forEach(pool -> names.add(pool.name));
    return names;
  }

  static String nameOf(GroupHistory group, Predicate<String> isPool) {
    return group.isPartOfPool
        ? group.pattern
        : ThreadGroupSnapshot.nameBeside(isPool, group.pattern);
  }
}
