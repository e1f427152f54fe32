package io.poolscope.stacks;

import io.poolscope.model.Snapshot;
import io.poolscope.model.ThreadGroupSnapshot;
import io.poolscope.pool.ThreadGroupNames;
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

  GroupHistory of(Thread thread, long now) {
    String pattern = ThreadGroupNames.of(thread);
    GroupHistory group = byPattern.get(pattern);
    if (group != null) {
      return group;
    }
    if (byPattern.size() >= MAX_GROUPS) {
      remove(byPattern.values(), each -> each.wasEmpty);
    }
    group = byPattern.size() < MAX_GROUPS ? add(byPattern, pattern, false, now) : null;
    return group != null
        ? group
        : byPattern.computeIfAbsent(
            ThreadGroupSnapshot.OTHER, name -> new GroupHistory(name, false, now));
  }

  /**
   * For the workers of a pool that also runs tasks which it does not count. Null if there is no
   * room.
   */
  @Nullable GroupHistory ofPool(String pool, long now) {
    GroupHistory group = byPool.get(pool);
    return group != null ? group : add(byPool, pool, true, now);
  }

  private static @Nullable GroupHistory add(
      Map<String, GroupHistory> groups, String name, boolean isPartOfPool, long now) {
    GroupHistory group = new GroupHistory(name, isPartOfPool, now);
    if (!group.memory.add(GroupHistory.BYTES)) {
      return null;
    }
    groups.put(name, group);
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
    remove(byPool.values(), GroupHistory::isEmpty);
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

  /** Once a tick. */
  List<ThreadGroupSnapshot> tick(Snapshot snapshot, boolean withUnconfirmed) {
    long second = snapshot.observedMillis / 1000;
    int seconds = tickSecond < 0 ? 1 : (int) Math.max(1, second - tickSecond);
    tickSecond = second;
    Predicate<String> isPool = poolNames(snapshot)::contains;
    List<ThreadGroupSnapshot> rows = new ArrayList<>();
    for (GroupHistory group : all()) {
      if (group.isConfirmed() || withUnconfirmed) {
        rows.add(group.tick(nameOf(group, isPool), seconds));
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
