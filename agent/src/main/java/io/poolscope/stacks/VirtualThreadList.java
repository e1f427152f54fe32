package io.poolscope.stacks;

import io.poolscope.jvm.Threads;
import io.poolscope.jvm.VirtualThreads;
import io.poolscope.pool.ThreadGroupNames;
import io.poolscope.task.Tasks;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One pass over all virtual threads. There can be a million, so they are sorted by a hash, and only
 * one of each sort is named.
 */
final class VirtualThreadList {
  /** More than there can be groups. */
  private static final int MAX_SORTS = 256;

  /** The threads of one executor, or with names or code alike. */
  static final class Sort {
    /** Null for those past the limit. */
    final @Nullable Thread example;

    /** By state. NEW stands for those that wait for a carrier. */
    final Map<Thread.State, ThreadSample> samples = new EnumMap<>(Thread.State.class);

    int newThreads;

    Sort(@Nullable Thread example) {
      this.example = example;
    }
  }

  final Map<String, Sort> byPool = new HashMap<>();
  final Map<Integer, Sort> byHash = new HashMap<>();
  final Sort rest = new Sort(null);
  int threads;
  long newestId;

  private final Map<Object, String> executors;
  private final LongPredicate isWorker;
  private final long newestBefore;

  /**
   * The executors come with the names of their rows. A thread is new if its id is above the last
   * list's newest.
   */
  VirtualThreadList(Map<Object, String> executors, LongPredicate isWorker, long newestBefore) {
    this.executors = executors;
    this.isWorker = isWorker;
    this.newestBefore = newestBefore;
    newestId = newestBefore;
  }

  void add(Thread thread, @Nullable Object executor) {
    Thread.State state = thread.getState();
    if (state == Thread.State.NEW || state == Thread.State.TERMINATED) {
      return;
    }
    threads++;
    long id = Threads.idOf(thread);
    if (isWorker.test(id)) {
      return;
    }
    String pool = executor == null ? null : executors.get(executor);
    Sort sort =
        pool == null ? sortOf(thread) : byPool.computeIfAbsent(pool, name -> new Sort(null));
    sort.samples
        .computeIfAbsent(
            waitsForCarrier(thread, state) ? Thread.State.NEW : state, unused -> new ThreadSample())
        .add(thread);
    sort.newThreads += id > newestBefore ? 1 : 0;
    newestId = Math.max(newestId, id);
  }

  static boolean waitsForCarrier(Thread thread, Thread.State state) {
    return state == Thread.State.RUNNABLE && VirtualThreads.carrierOf(thread) == null;
  }

  private Sort sortOf(Thread thread) {
    String name = thread.getName();
    Integer hash = hashOf(name);
    if (ThreadGroupNames.maySayNothing(name)) {
      Object task = Threads.taskOf(thread);
      hash = task == null ? hash : 31 * hash + Tasks.typeOf(task).key.hashCode();
    }
    Sort sort = byHash.get(hash);
    if (sort == null && byHash.size() < MAX_SORTS) {
      sort = new Sort(thread);
      byHash.put(hash, sort);
    }
    return sort == null ? rest : sort;
  }

  /**
   * Of the first word's letters, without the runs of hexadecimal digits that a hash or a UUID has.
   */
  static int hashOf(String name) {
    int hash = 0;
    for (int at = 0; at < name.length(); at++) {
      int start = at;
      int ofRun = 0;
      boolean isHex = true;
      boolean hasDigit = false;
      for (; at < name.length() && Character.isLetterOrDigit(name.charAt(at)); at++) {
        char letter = name.charAt(at);
        isHex &= Character.digit(letter, 16) >= 0 || (letter == 'x' && at == start + 1 && hasDigit);
        hasDigit |= Character.isDigit(letter);
        ofRun = Character.isDigit(letter) ? ofRun : 31 * ofRun + letter;
      }
      hash = isHex && (hasDigit || (start > 0 && (at - start) % 4 == 0)) ? hash : 31 * hash + ofRun;
      if (hash != 0 && name.startsWith(" ", at)) {
        break;
      }
    }
    return hash;
  }
}
