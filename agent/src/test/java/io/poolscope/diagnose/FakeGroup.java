package io.poolscope.diagnose;

import io.poolscope.model.Activity;
import io.poolscope.model.BusyThreads;
import io.poolscope.model.Cause;
import io.poolscope.model.History;
import io.poolscope.model.HistoryPoint;
import io.poolscope.model.Occupation;
import io.poolscope.model.ThreadGroupSnapshot;
import io.poolscope.model.ThreadPlace;
import java.util.List;

/** A thread group that moves a second at a time. A test sets its fields between seconds. */
final class FakeGroup {
  final String name;
  int size;
  int newEachSecond;
  boolean virtual;

  /** As many threads end as come. */
  boolean turnsOver;

  /** How many of its threads are at the one place that is not idle. */
  int atWork;

  Occupation occupation = Occupation.WORKING;
  Cause cause = Cause.REMOTE_CALL;

  /** How long each stands still there before it goes on to the next call. */
  long callMillis = 10;

  private long busyMillis;
  private History history = History.empty();

  FakeGroup(String name, int size) {
    this.name = name;
    this.size = size;
  }

  ThreadGroupSnapshot second() {
    size += newEachSecond;
    atWork += newEachSecond;
    busyMillis = atWork == 0 ? 0 : busyMillis + 1000;
    long still = Math.min(busyMillis, callMillis);
    Activity activity =
        new Activity(
            cause, null, FakePool.FRAME, occupation == Occupation.IDLE, List.of(FakePool.FRAME));
    int working = occupation == Occupation.IDLE ? 0 : atWork;
    history = history.plus(HistoryPoint.ofThreads(size, working, -1));
    List<ThreadPlace> places =
        atWork == 0
            ? List.of()
            : List.of(
                new ThreadPlace(
                    activity,
                    occupation,
                    null,
                    null,
                    atWork,
                    still >= ThreadPlace.SLOW_MILLIS ? atWork : 0,
                    name + "-1",
                    still,
                    List.of(new BusyThreads(activity, null, atWork))));
    return new ThreadGroupSnapshot(
        name,
        ThreadGroupSnapshot.Standing.LIVE,
        virtual,
        size,
        working,
        0.0,
        List.of(),
        List.of(),
        history,
        places,
        working == size && newEachSecond == 0 && !virtual ? busyMillis : 0,
        busyMillis > callMillis ? callMillis : 0,
        newEachSecond > 0 || turnsOver ? busyMillis : 0,
        cause.isSharedResource() && atWork >= 8 ? busyMillis : 0);
  }
}
