package io.poolscope.aggregate.timing;

import io.poolscope.memory.Reservation;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The timings of a few seconds. An HdrHistogram for each would take tens of kilobytes; this holds
 * only the buckets in use, and shrinks to four bytes for each when it is closed.
 */
final class Slice {
  private static final int WEIGHT_BITS = 20;
  private static final int MAX_WEIGHT = (1 << WEIGHT_BITS) - 1;
  private static final int CLOSED_BYTES = 88;
  private static final int OPEN_BYTES = CLOSED_BYTES + 4 * Buckets.PAGES;
  private static final int PAGE_BYTES = 16 + 4 * Buckets.PAGE;

  long samples;
  long weight;
  double sum;
  long min = Long.MAX_VALUE;
  long max;

  /** What it has of the memory budget. */
  int bytes;

  private int @Nullable [][] pages = new int[Buckets.PAGES][];
  private int[] packed = {};

  interface Visitor {
    void bucket(int bucket, long weight);
  }

  /** Returns false if the memory budget has no room for them. */
  boolean addBuckets(TimingBatch batch, Reservation memory) {
    int[][] open = Objects.requireNonNull(pages);
    for (int i = 0; i < batch.size; i++) {
      int bucket = Buckets.of(batch.nanos[i]);
      if (open[bucket >> Buckets.PAGE_BITS] == null) {
        int more = PAGE_BYTES + (bytes == 0 ? OPEN_BYTES : 0);
        if (!memory.add(more)) {
          return false;
        }
        bytes += more;
        open[bucket >> Buckets.PAGE_BITS] = new int[Buckets.PAGE];
      }
      int[] page = open[bucket >> Buckets.PAGE_BITS];
      int at = bucket & (Buckets.PAGE - 1);
      page[at] = (int) Math.min(Integer.MAX_VALUE, page[at] + batch.tasksEach);
    }
    return true;
  }

  void add(long moreSamples, long moreWeight, double moreSum, long least, long most) {
    samples += moreSamples;
    weight += moreWeight;
    sum += moreSum;
    min = Math.min(min, least);
    max = Math.max(max, most);
  }

  void close(Reservation memory) {
    IntStream.Builder entries = IntStream.builder();
    visit(
        (bucket, tasks) -> {
          for (long rest = tasks; rest > 0; rest -= MAX_WEIGHT) {
            entries.add(bucket << WEIGHT_BITS | (int) Math.min(rest, MAX_WEIGHT));
          }
        });
    packed = entries.build().toArray();
    pages = null;
    int freed = Math.max(0, bytes - CLOSED_BYTES - 4 * packed.length);
    memory.subtract(freed);
    bytes -= freed;
  }

  void visit(Visitor visitor) {
    for (int entry : packed) {
      visitor.bucket(entry >>> WEIGHT_BITS, entry & MAX_WEIGHT);
    }
    int[][] open = pages;
    for (int page = 0; open != null && page < open.length; page++) {
      for (int i = 0; open[page] != null && i < Buckets.PAGE; i++) {
        if (open[page][i] > 0) {
          visitor.bucket(page << Buckets.PAGE_BITS | i, open[page][i]);
        }
      }
    }
  }
}
