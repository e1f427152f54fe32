package io.poolscope.it.kinds;

import static io.poolscope.it.harness.Mode.ATTACH;
import static org.assertj.core.api.Assertions.assertThat;

import demo.kinds.EventLoops;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.Libraries;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import java.util.List;

class NettyIT {
  @OnEveryJdk
  void aGroupIsOneRow(Jvm jvm) {
    follows(jvm.launch().libraries(Libraries.netty("")));
  }

  @OnBuildJdk(modes = ATTACH)
  void alsoInNetty42(Jvm jvm) {
    follows(jvm.launch().libraries(Libraries.netty("-4.2")));
  }

  private static void follows(Launch launch) {
    Host host = launch.attachLate().start();
    Case early = host.create(EventLoops.class, "early");
    Case late = host.create(EventLoops.class, "late");
    early.call("start");
    early.call("holdOne", 7);
    host.attachIfAbsent();
    late.call("start");
    host.awaitAlarm(
        "blocked-event-loop",
        "early",
        alarm -> {
          assertThat(alarm.text("severity")).isEqualTo("critical");
          assertThat(alarm.text("summary")).contains("demo.Gate.run(", "7 tasks queued");
        });
    Json pool = host.awaitPool("early", now -> assertThat(now.count("threads.active")).isOne());
    assertThat(pool.text("kind")).isEqualTo("event-loop");
    assertThat(
            List.of(
                pool.count("threads.size"),
                pool.count("threads.blocked"),
                pool.count("queue.size")))
        .containsExactly(2L, 1L, 7L);
    assertThat(pool.isNull("tasks.completed")).isTrue();
    assertThat(pool.list("workers")).hasSize(2);
    assertThat(host.requestWithToken("PATCH", "/pools/early", "{\"max\": 4}").statusCode())
        .isEqualTo(409);
    host.awaitPool("late", now -> assertThat(now.count("threads.active")).isZero());
    assertThat(host.alarms("late")).isEmpty();
    early.call("release");
    early.call("stop");
    host.awaitPool("early", now -> assertThat(now.text("state")).isEqualTo("TERMINATED"));
  }
}
