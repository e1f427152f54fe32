package io.poolscope.tune;

import io.poolscope.model.Bucket;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a tuning reads of a pool that no snapshot holds. */
public interface Readings {
  /** The waits in each of these rows since the last call, if that named it too. */
  Map<String, List<Bucket>> takeWaits(Set<String> rows);

  /** The submissions in each 10 ms of up to the last minute. Empty where they are not kept. */
  int[] arrivals(String row);
}
