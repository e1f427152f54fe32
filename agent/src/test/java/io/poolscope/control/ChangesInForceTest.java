package io.poolscope.control;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.poolscope.control.editor.PoolEditor;
import io.poolscope.jvm.JvmAccess;
import io.poolscope.model.Author;
import io.poolscope.model.Change;
import io.poolscope.model.ChangeSource;
import io.poolscope.model.ConfiguredSettings;
import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import io.poolscope.model.SmallShop;
import io.poolscope.pool.LivePool;
import io.poolscope.pool.MailPool;
import java.util.List;
import java.util.Set;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Temporary, lasting and configured changes of one setting, on top of each other. */
class ChangesInForceTest {
  static {
    JvmAccess.grant(ByteBuddyAgent.install());
  }

  private static final Author OPERATOR = new Author("on-call", ChangeSource.HTTP, null);
  private static final Long A_WHILE = 600_000L;

  private final ThreadPoolExecutor executor =
      new ThreadPoolExecutor(2, 4, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(100));
  private final LivePool pool = MailPool.of(executor, null);
  private final ChangeLog log = new ChangeLog();
  private final ChangeCommitter committer =
      new ChangeCommitter(
          new PoolEditor(Thread::new, Set::of),
          new AuditFile(null, new SmallShop()::agent),
          log,
          new ChangeNotifier(work -> new Thread(() -> {})));
  private final ChangeReverter reverter = new ChangeReverter(log, committer);
  private final ConfiguredPools configured = new ConfiguredPools(log, committer, true);

  private static Settings sizes(@Nullable Integer core, @Nullable Integer max) {
    return new Settings(core, max, null, null, null, null);
  }

  private ChangeLogEntry change(Settings settings, @Nullable Long forMillis) {
    return change(OPERATOR, settings, forMillis);
  }

  private ChangeLogEntry change(Author author, Settings settings, @Nullable Long forMillis) {
    Settings from = committer.current(pool);
    ChangeDraft draft = new ChangeDraft("mail", author, from);
    draft.add(pool, new PoolChange(1, from, Setting.overlay(from, settings)));
    draft.forMillis = forMillis;
    Change change = committer.commit(draft, new PoolJobs.Job());
    return requireNonNull(log.find(requireNonNull(change.id)));
  }

  private void expire(ChangeLogEntry entry) {
    reverter.expire(entry, List.of(pool), Author.of(ChangeSource.EXPIRY, null));
  }

  private void revert(ChangeLogEntry entry) {
    reverter.revert(entry, List.of(pool), OPERATOR);
  }

  private void configure(Settings settings) {
    ConfiguredSettings wanted = new ConfiguredSettings(settings, false, null);
    if (configured.isDue(pool, wanted)) {
      configured.apply(List.of(pool), wanted, new PoolJobs.Job());
    }
  }

  private void assertSizes(String expected) {
    assertThat(executor.getCorePoolSize() + "/" + executor.getMaximumPoolSize())
        .isEqualTo(expected);
  }

  @Test
  void twoTemporaryChangesEndAtTheOriginalInEitherOrder() {
    ChangeLogEntry first = change(sizes(null, 8), A_WHILE);
    ChangeLogEntry second = change(sizes(null, 16), A_WHILE);
    expire(first);
    assertSizes("2/16");
    expire(second);
    assertSizes("2/4");

    first = change(sizes(null, 8), A_WHILE);
    expire(change(sizes(null, 16), A_WHILE));
    assertSizes("2/8");
    expire(first);
    assertSizes("2/4");
  }

  @Test
  void aTuningsStepsReplaceEachOtherAndPushNoChangeOutOfTheLog() {
    for (int i = 0; i < ChangeLog.MAX_CHANGES; i++) {
      change(sizes(null, i % 2 == 0 ? 5 : 4), null);
    }
    for (int i = 0; i < 2 * ChangeLog.MAX_TUNING_STEPS; i++) {
      change(Author.of(ChangeSource.TUNE, null), sizes(6 + i % 7, 6 + i % 7), A_WHILE);
    }
    assertThat(log.find(1)).isNotNull();
    assertThat(log.changes(true).dropped).isEqualTo(ChangeLog.MAX_TUNING_STEPS);
    assertThat(log.pending()).hasSize(1);

    expire(log.pending().get(0));
    assertSizes("2/4");
  }

  @Test
  void anExpiryLeavesALaterChangeAndGoesOnlyAsFarAsItAllows() {
    ChangeLogEntry temporary = change(sizes(3, 16), A_WHILE);
    change(sizes(12, null), null);

    expire(temporary);

    assertSizes("12/12");
    assertThat(log.pending()).isEmpty();
  }

  @Test
  void changesAreRevertedNewestFirstAndARevertCanBeRevertedToo() {
    ChangeLogEntry first = change(sizes(null, 8), null);
    ChangeLogEntry second = change(sizes(null, 6), null);
    ChangeLogEntry third = change(sizes(null, 8), null);
    assertThatThrownBy(() -> revert(first)).hasMessageContaining("in change 2");

    List.of(third, second, first).forEach(this::revert);
    assertSizes("2/4");
    revert(requireNonNull(log.find(6)));
    assertSizes("2/8");
  }

  @Test
  void theConfigurationGivesThePoolItsOwnValuesBack() {
    configure(sizes(8, 8));
    configure(sizes(6, 10));
    assertSizes("6/10");

    configure(Settings.NONE);

    assertSizes("2/4");
  }

  @Test
  void onlyAnEditOfThatSettingOverridesAnOperator() {
    configure(sizes(3, 8));
    change(sizes(null, 20), null);

    configure(sizes(3, 8));
    configure(sizes(4, 8));
    assertSizes("4/20");
    configure(sizes(4, 9));
    assertSizes("4/9");
    change(sizes(null, 20), null);
    configure(Settings.NONE);
    assertSizes("2/20");
  }

  @Test
  void anExpiryDoesNotBringAWithdrawnValueBack() {
    configure(sizes(null, 8));
    ChangeLogEntry temporary = change(sizes(null, 20), A_WHILE);
    configure(Settings.NONE);
    assertSizes("2/20");

    expire(temporary);

    assertSizes("2/4");
  }

  @Test
  void aWithdrawnValueThatHasToWaitGoesBackLater() {
    configure(sizes(null, 8));
    ChangeLogEntry temporary = change(sizes(8, null), A_WHILE);
    configure(Settings.NONE);
    assertSizes("8/8");

    expire(temporary);

    assertSizes("2/4");
  }

  @Test
  void theConfigurationKeepsATemporaryValueUntilItIsWithdrawn() {
    change(sizes(null, 8), A_WHILE);
    configure(sizes(null, 8));
    assertThat(log.pending()).isEmpty();

    configure(Settings.NONE);

    assertSizes("2/4");
  }

  @Test
  void theApplicationsOwnValueReplacesOneThatWaits() {
    ChangeLogEntry max = change(sizes(null, 8), A_WHILE);
    ChangeLogEntry core = change(sizes(8, null), A_WHILE);
    expire(max);
    executor.setMaximumPoolSize(10);

    expire(core);

    assertSizes("2/10");
  }

  @Test
  void aChangeThatHasLeftTheLogStillLiesBetweenTwoTemporaryOnes() {
    ChangeLogEntry first = change(sizes(null, 8), A_WHILE);
    change(sizes(null, 6), null);
    ChangeLogEntry second = change(sizes(null, 16), A_WHILE);
    for (int i = 1; i <= ChangeLog.MAX_CHANGES; i++) {
      change(sizes(2 + i % 2, null), null);
    }

    expire(first);
    expire(second);

    assertSizes("2/6");
  }

  @Test
  void aRefusedConfigurationChangesNothingAndSaysSoUntilItIsMended() {
    configure(sizes(9, null));
    assertSizes("2/4");
    assertThat(configured.degraded()).singleElement().asString().contains("above max 4");

    configure(sizes(9, 9));
    assertSizes("9/9");
    assertThat(configured.degraded()).isEmpty();
  }

  @Test
  void aRestlessApplicationDoesNotPushAnOperatorsChangeOutOfTheLog() {
    ChangeLogEntry manual = change(sizes(3, null), null);

    for (int i = 0; i < 1500; i++) {
      executor.setMaximumPoolSize(5 + i);
      committer.current(pool);
    }

    assertThat(log.changes(true).kept).hasSize(ChangeLog.MAX_CHANGES).startsWith(manual.change);
    assertThat(log.changes(true).dropped).isEqualTo(501);
  }
}
