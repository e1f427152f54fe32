package io.poolscope.diagnose;

import io.poolscope.model.Figures;
import io.poolscope.model.Occupation;
import io.poolscope.model.RuleName;
import io.poolscope.model.Severity;
import io.poolscope.model.ThreadGroupSnapshot;
import io.poolscope.model.ThreadPlace;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Threads that are made for one task each have no queue: their backlog is at the lock or connection
 * pool that they share.
 */
final class ContendedResource implements Rule {
  private static final long NOTICED_MILLIS = 2000;
  private static final long LASTING_MILLIS = 7000;
  private static final long LONG_WAIT_MILLIS = 900;

  /** Few callers wait for longer. */
  private static final long TIMEOUT_MILLIS = 10_000;

  /**
   * With this many waiting for each that is served, the wait is most of a task, however far apart
   * the looks are.
   */
  private static final int WAITING_FOR_EACH = 8;

  private static final int MANY = 32;

  @Override
  public void check(RuleInput input, List<FindingCandidate> out) {
    for (ThreadGroupSnapshot group : input.samples.census.judged()) {
      List<ThreadPlace> places =
          group.places.stream()
              .filter(
                  place ->
                      place.occupation != Occupation.IDLE
                          && place.activity.cause.isSharedResource())
              .collect(Collectors.toList());
      if (!places.isEmpty()
          && Math.min(group.contendedMillis, group.arrivingMillis) >= NOTICED_MILLIS) {
        out.add(judge(group, places, input));
      }
    }
  }

  private static FindingCandidate judge(
      ThreadGroupSnapshot group, List<ThreadPlace> places, RuleInput input) {
    ThreadPlace place = places.get(0);
    int waiting = places.stream().mapToInt(each -> each.threads).sum();
    long wait =
        input.ownMillis(
            places.stream().mapToLong(each -> each.stillMillis).max().orElse(0),
            place.activity.cause);
    FindingCandidate candidate = new FindingCandidate(RuleName.BACKLOG, group.name);
    String summary = Phrases.someDoing(waiting, group, place.activity);
    if (Math.min(group.contendedMillis, group.arrivingMillis) < LASTING_MILLIS) {
      return candidate.tooEarly(summary + ", which may be a burst.");
    }
    boolean mostlyWait =
        waiting >= Math.max(MANY, WAITING_FOR_EACH * (PoolLoad.orZero(group.working) - waiting));
    if (input.isJvmHeldUp() || (wait < LONG_WAIT_MILLIS && !mostlyWait)) {
      return candidate.unclear(
          summary + ", each for a short time. Look at the callers' response times.");
    }
    Chain chain = input.chain(group.name, place);
    return candidate
        .severity(wait >= TIMEOUT_MILLIS ? Severity.CRITICAL : Severity.WARNING)
        .steadied(0)
        .with("threads", group.size)
        .measuredBy("queued", waiting)
        .with("oldestWaitMillis", wait == 0 ? null : wait)
        .at(chain)
        .says(
            summary
                + ", and more keep coming."
                + (wait == 0 ? "" : " One has waited at least " + Figures.duration(wait) + ".")
                + ChainText.of(chain),
            RootAdvice.onLimit(chain, input.samples.framework));
  }
}
