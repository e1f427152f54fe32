package io.poolscope.tune;

import io.poolscope.model.Bucket;
import java.util.Collections;
import java.util.List;

/** What a pool did from one tick to the next. */
final class Second {
  /** Its length, which is more than 1 if the JVM stood still. */
  double seconds = 1;

  long submitted;
  long completed;
  long failed;
  long rejected;

  /** The mean over the second. */
  double busyThreads;

  /** At its end. */
  int queued;

  int threads;

  /** Of those threads, the ones that take no task. They do not count as busy. */
  int reserved;

  /** Of the tasks that started, ascending. */
  List<Bucket> waits = Collections.emptyList();
}
