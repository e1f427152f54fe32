package io.poolscope.stacks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VirtualThreadSamplingTest {
  @Test
  void countersHashesAndUuidsMakeNoSortsOfTheirOwn() {
    Random random = new Random(1);
    assertThat(
            IntStream.range(0, 5000)
                .mapToObj(
                    i ->
                        "job-"
                            + new UUID(random.nextLong(), random.nextLong())
                            + "-"
                            + i
                            + " for /users/"
                            + i)
                .map(VirtualThreadList::hashOf)
                .distinct())
        .hasSize(1);
    assertThat(VirtualThreadList.hashOf("[0x4f8161f4 0x291dfc8c] WebServer socket"))
        .isEqualTo(VirtualThreadList.hashOf("WebServer"));
    assertThat(
            Stream.of("reader12", "writer12", "feed-1", "face-1", "db-read-1", "read-db-1", "")
                .map(VirtualThreadList::hashOf))
        .doesNotHaveDuplicates();
  }

  @Test
  void theWeightsOfASampleAddUpToAllAndTheOldestIsInIt() {
    for (int count : new int[] {1, 8, 9, 128, 129, 5000}) {
      for (int most : new int[] {2, 50, 2048}) {
        List<Thread> threads = Stream.generate(Thread::new).limit(count).toList();
        ThreadSample sample = new ThreadSample();
        threads.forEach(sample::add);
        Map<Thread, Double> weights = new HashMap<>();
        sample.forEach(most, weights::put);
        assertThat(weights).hasSizeLessThanOrEqualTo(most).containsEntry(threads.get(0), 1.0);
        assertThat(Math.round(weights.values().stream().mapToDouble(Double::doubleValue).sum()))
            .as("%d of %d", most, count)
            .isEqualTo(count);
      }
    }
  }
}
