package io.poolscope.diagnose;

import io.poolscope.model.Activity;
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
    history = history.plus(HistoryPoint.ofThreads(size, working));
    List<ThreadPlace> places =
        atWork == 0
            ? List.of()
            : List.of(
                new ThreadPlace(
                    activity,
                    occupation,
                    null,
                    atWork,
                    still >= ThreadPlace.SLOW_MILLIS ? atWork : 0,
                    name + "-1",
                    still));
    return new ThreadGroupSnapshot(
        name,
        ThreadGroupSnapshot.Standing.LIVE,
        size,
        working,
        0.0,
        List.of(),
        history,
        places,
        working == size && newEachSecond == 0 ? busyMillis : 0,
        busyMillis > callMillis ? callMillis : 0);
  }
}
