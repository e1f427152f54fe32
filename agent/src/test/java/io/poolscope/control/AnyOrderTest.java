package io.poolscope.control;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.poolscope.control.editor.PoolEditor;
import io.poolscope.jvm.JvmAccess;
import io.poolscope.log.Log;
import io.poolscope.model.Author;
import io.poolscope.model.Change;
import io.poolscope.model.ChangeRefused;
import io.poolscope.model.ChangeRequest;
import io.poolscope.model.ChangeSource;
import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import io.poolscope.model.SmallShop;
import io.poolscope.pool.LivePool;
import io.poolscope.pool.LivePools;
import io.poolscope.pool.MailPool;
import java.util.List;
import java.util.Set;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import net.bytebuddy.agent.ByteBuddyAgent;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.jspecify.annotations.Nullable;

/** Temporary and lasting changes, expiries and reverts, in any order. */
class AnyOrderTest {
  static {
    JvmAccess.grant(ByteBuddyAgent.install());
  }

  private static final Author OPERATOR = new Author("on-call", ChangeSource.HTTP, null);

  sealed interface Event {}

  record Ask(Settings settings, boolean temporary) implements Event {
    @Override
    public String toString() {
      return (temporary ? "Temporary" : "Lasting") + values(settings);
    }
  }

  record Expire(int which) implements Event {}

  record Revert(int which) implements Event {}

  @BeforeProperty
  void keepThousandsOfChangesOffStderr() {
    Log.configure(Log.Level.WARN, false);
  }

  @AfterProperty
  void logAgain() {
    Log.configure(Log.Level.INFO, false);
  }

  @Property(seed = "1", tries = 400, edgeCases = EdgeCasesMode.NONE)
  void thePoolHasWhatTheChangesInForceGiveIt(
      @ForAll("pools") Settings own, @ForAll("events") List<Event> events)
      throws InterruptedException {
    new Run(own).play(events);
  }

  @Property(seed = "1", tries = 100, edgeCases = EdgeCasesMode.NONE)
  void temporaryChangesLeaveNothingBehind(
      @ForAll("pools") Settings own, @ForAll("events") List<Event> events)
      throws InterruptedException {
    Run run = new Run(own);

    run.play(
        events.stream()
            .map(event -> event instanceof Ask ask ? new Ask(ask.settings, true) : event)
            .toList());

    assertThat(values(run.actual())).isEqualTo(values(own));
  }

  @Provide
  Arbitrary<Settings> pools() {
    return settings(0).filter(ExpectedPool::isValid);
  }

  @Provide
  Arbitrary<List<Event>> events() {
    Arbitrary<Event> ask =
        Combinators.combine(
                settings(0.65).filter(settings -> !settings.equals(Settings.NONE)),
                Arbitraries.of(true, true, false))
            .as(Ask::new);
    Arbitrary<Integer> which = Arbitraries.of(0, 1, 2, 3, 4, 5);
    return Arbitraries.oneOf(ask, ask, ask, which.map(Expire::new), which.map(Revert::new))
        .list()
        .ofMaxSize(30);
  }

  /** Few values, so that requests often repeat and exclude each other. */
  private static Arbitrary<Settings> settings(double missing) {
    return Combinators.combine(
            Arbitraries.of(2, 4, 8).injectNull(missing),
            Arbitraries.of(2, 4, 8).injectNull(missing),
            Arbitraries.of(10, 100).injectNull(missing),
            Arbitraries.of(0L, 1000L, 5000L).injectNull(missing),
            Arbitraries.of(false, true).injectNull(missing),
            Arbitraries.of("abort", "discard").injectNull(missing))
        .as(Settings::new);
  }

  private static List<String> values(Settings settings) {
    return Setting.givenIn(settings).stream().map(s -> s.key + " " + s.of(settings)).toList();
  }

  /** A real pool under a controller, beside what is expected of it. */
  private static final class Run implements LivePools {
    private final LivePool pool;
    private final ExpectedPool expected;
    private final ChangePipeline pipeline;

    Run(Settings own) {
      ThreadPoolExecutor executor =
          new ThreadPoolExecutor(
              requireNonNull(own.core),
              requireNonNull(own.max),
              requireNonNull(own.keepAliveMillis),
              MILLISECONDS,
              new LinkedBlockingQueue<>(requireNonNull(own.queueCapacity)),
              "abort".equals(own.rejection)
                  ? new ThreadPoolExecutor.AbortPolicy()
                  : new ThreadPoolExecutor.DiscardPolicy());
      executor.allowCoreThreadTimeOut(requireNonNull(own.allowCoreTimeout));
      pool = MailPool.of(executor, own);
      expected = new ExpectedPool(own);
      pipeline =
          new ChangePipeline(
              this,
              new PoolEditor(Thread::new, Set::of),
              new AuditFile(null, new SmallShop()::agent),
              Thread::new,
              true);
    }

    @Override
    public List<LivePool> all() {
      return List.of(pool);
    }

    @Override
    public List<LivePool> named(String row) {
      return all();
    }

    Settings actual() {
      return pool.read().settings;
    }

    /** At the end, the temporary changes that are left run out too. */
    void play(List<Event> events) throws InterruptedException {
      try {
        for (Event event : events) {
          if (event instanceof Ask ask) {
            ask(ask.settings, ask.temporary ? 600_000L : null);
          } else if (event instanceof Expire expire && !expected.temporary().isEmpty()) {
            expire(pick(expected.temporary(), expire.which));
          } else if (event instanceof Revert revert && !expected.inForce().isEmpty()) {
            revert(pick(expected.inForce(), revert.which));
          }
          compare();
        }
        while (!expected.temporary().isEmpty()) {
          expire(pick(expected.temporary(), events.size()));
          compare();
        }
      } finally {
        pipeline.close();
      }
    }

    private void ask(Settings settings, @Nullable Long forMillis) {
      ChangeRequest real = new ChangeRequest("mail", settings, OPERATOR, forMillis, false, false);
      ChangeRequest dry = new ChangeRequest("mail", settings, OPERATOR, forMillis, true, false);
      if (!ExpectedPool.isValid(Setting.overlay(expected.settings(), settings))) {
        assertThatThrownBy(() -> pipeline.change(dry)).isInstanceOf(ChangeRefused.class);
        assertThatThrownBy(() -> pipeline.change(real)).isInstanceOf(ChangeRefused.class);
        return;
      }
      Change preview = pipeline.change(dry);
      Change change = pipeline.change(real);
      assertThat(values(actual())).containsAll(values(settings)).isEqualTo(values(preview.after));
      if (expected.setBy(settings).isEmpty()) {
        assertThat(change.id).as("the id of a request for what holds").isNull();
        assertThat(change.expiresMillis).isNull();
      } else {
        expected.change(requireNonNull(change.id), settings, forMillis != null);
      }
    }

    private void expire(long id) throws InterruptedException {
      pipeline.expire(id, Author.of(ChangeSource.EXPIRY, null));
      pipeline.awaitRest();
      expected.end(id);
    }

    private void revert(long id) {
      if (expected.canRevert(id)) {
        pipeline.revert(id, OPERATOR);
        expected.end(id);
      } else {
        assertThatThrownBy(() -> pipeline.revert(id, OPERATOR)).isInstanceOf(ChangeRefused.class);
      }
    }

    private void compare() {
      assertThat(values(actual())).isEqualTo(values(expected.settings()));
      List<Change> shown = pipeline.changes().kept;
      assertThat(shown)
          .filteredOn(change -> change.expiresMillis != null && change.undoneBy == null)
          .as("the changes that show an expiry")
          .map(change -> change.id)
          .isEqualTo(expected.temporary());
      assertThat(shown).noneMatch(change -> change.author.source == ChangeSource.APPLICATION);
      if (!shown.isEmpty()) {
        assertThat(values(shown.get(shown.size() - 1).after)).isEqualTo(values(actual()));
      }
    }

    private static long pick(List<Long> ids, int which) {
      return ids.get(which % ids.size());
    }
  }
}
