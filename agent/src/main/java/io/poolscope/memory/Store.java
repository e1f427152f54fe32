package io.poolscope.memory;

/** What grows with the application's behaviour, and so takes its bytes from the budget. */
public enum Store {
  POOLS(2, "a pool or one of its task types, whose tasks are summed under ~other"),
  UNFOLLOWED_POOLS(1, "the name of a pool that has ended, or is summed under ~other"),
  TASK_CLASSES(1, "the class of a task, which is counted under ~other"),
  TASK_NOTES(
      1, "the type of a cancelled or wrapped task, which is counted under ~other or its wrapper"),
  STAMPS(1, "the time of a submission, so that wait is not timed"),
  SUBMITTED_TASKS(1, "a task that waits in a fork-join pool, so that its wait is not timed"),
  /** What does not fit is counted by the store, as for the next. */
  UNMERGED_TIMINGS(1, ""),
  UNREAD_FAILURES(1, ""),
  THREADLOCALS(1, "a ThreadLocal or a value left in one, which is not looked into"),
  FAILURE_GROUPS(1, "a group of failures, which is counted under ~other"),
  /** The failure is then shown without a message. */
  FAILURE_TEXTS(1, ""),
  TESTS(1, "the test that submitted a task, which no finding then names"),
  ROWS(3, "a row or one of its task types, whose tasks are summed under ~other"),
  TIMINGS(3, "a few seconds of timings, which are missing from the percentiles"),
  THREAD_GROUPS(1, "a thread group, which is summed under ~other-threads"),
  STACKS(2, "the stack of a thread, of which only the cause and the application's line are kept"),
  HISTORY(1, "a second of a row's history, so that its oldest was dropped"),
  /** The advice on sizes says so where it has no arrivals. */
  ARRIVALS(1, ""),
  /** The page says so where these two had no room. */
  STACK_SHARES(2, ""),
  PEAK_HISTORY(1, "");

  /** Its own part of the budget, relative to the others'. */
  final int weight;

  final String loss;

  Store(int weight, String loss) {
    this.weight = weight;
    this.loss = loss;
  }

  /** What only a picture or an example needs never takes the room of a figure or a finding. */
  boolean mayShare() {
    return this != STACK_SHARES && this != PEAK_HISTORY && this != FAILURE_TEXTS;
  }

  /** Returns false, and counts that, if there is no room. */
  public boolean reserve(long bytes) {
    return MemoryBudget.OF_AGENT.reserve(this, bytes);
  }

  public void release(long bytes) {
    MemoryBudget.OF_AGENT.release(this, bytes);
  }

  /**
   * For a caller that has much to do before it can store anything. It counts as {@link #reserve}
   * does.
   */
  public boolean hasRoomFor(long bytes) {
    boolean room = reserve(bytes);
    if (room) {
      release(bytes);
    }
    return room;
  }

  /** Only a look, which is not counted. */
  public boolean isFullFor(long bytes) {
    return MemoryBudget.OF_AGENT.isFullFor(this, bytes);
  }
}
