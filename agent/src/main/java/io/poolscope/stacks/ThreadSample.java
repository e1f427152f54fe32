package io.poolscope.stacks;

import io.poolscope.jvm.Threads;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.ObjDoubleConsumer;

/**
 * The virtual threads of one name and state: their exact number, the oldest, and a fair sample of
 * the rest. The sample goes by ids, so that a thread stays in it from look to look.
 */
final class ThreadSample {
  private static final int OLDEST = 8;
  private static final int DRAWN = 128;
  private static final Comparator<Thread> BY_AGE = Comparator.comparingLong(Threads::idOf);
  private static final Comparator<Thread> BY_LOT =
      Comparator.comparingLong(thread -> Threads.idOf(thread) * 0x9e3779b97f4a7c15L);

  // The first to be dropped is at the head.
  private final PriorityQueue<Thread> oldest = new PriorityQueue<>(BY_AGE.reversed());
  private final PriorityQueue<Thread> drawn = new PriorityQueue<>(BY_LOT.reversed());
  private int count;

  void add(Thread thread) {
    count++;
    keep(thread, oldest, BY_AGE, OLDEST);
    keep(thread, drawn, BY_LOT, DRAWN);
  }

  private static void keep(
      Thread thread, PriorityQueue<Thread> kept, Comparator<Thread> order, int most) {
    if (kept.size() == most && order.compare(thread, kept.element()) < 0) {
      kept.remove();
    }
    if (kept.size() < most) {
      kept.add(thread);
    }
  }

  /**
   * At most this many, from 2, each with the number of threads that it stands for. Those add up to
   * all.
   */
  void forEach(int most, ObjDoubleConsumer<Thread> taker) {
    while (oldest.size() > most / 2) {
      oldest.remove();
    }
    drawn.removeAll(oldest);
    while (drawn.size() > most - oldest.size()) {
      drawn.remove();
    }
    oldest.forEach(thread -> taker.accept(thread, 1));
    drawn.forEach(thread -> taker.accept(thread, (double) (count - oldest.size()) / drawn.size()));
  }
}
