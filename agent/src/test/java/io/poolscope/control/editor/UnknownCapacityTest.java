package io.poolscope.control.editor;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.jvm.JvmAccess;
import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import io.poolscope.pool.LivePool;
import io.poolscope.pool.MailPool;
import java.util.Set;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.junit.jupiter.api.Test;

/** A pool whose queue has not told its capacity. */
class UnknownCapacityTest {
  static {
    JvmAccess.grant(ByteBuddyAgent.install());
  }

  private static final Settings FROM = new Settings(2, 4, null, 0L, false, "abort");

  private final ThreadPoolExecutor executor =
      new ThreadPoolExecutor(2, 4, 0, TimeUnit.SECONDS, new SynchronousQueue<>());
  private final LivePool pool = MailPool.of(executor, FROM);

  @Test
  void refusesWhatDependsOnTheCapacity() {
    Settings bounded = Setting.QUEUE_CAPACITY.with(FROM, 10);
    Settings discarding = Setting.REJECTION.with(FROM, "discard-oldest");

    assertThat(PoolEditor.refusal(pool, FROM, bounded)).contains("does not tell its capacity");
    assertThat(PoolEditor.refusal(pool, bounded, FROM)).contains("does not tell its capacity");
    assertThat(PoolEditor.refusal(pool, FROM, discarding)).contains("does not tell its capacity");
  }

  @Test
  void takesOtherSettings() throws Exception {
    Settings to = Setting.MAX.with(FROM, 8);

    assertThat(PoolEditor.refusal(pool, FROM, to)).isNull();
    assertThat(PoolEditor.warnings(pool, FROM, to)).isEmpty();
    new PoolEditor(Thread::new, Set::of).apply(pool, FROM, to);

    assertThat(executor.getMaximumPoolSize()).isEqualTo(8);
  }
}
