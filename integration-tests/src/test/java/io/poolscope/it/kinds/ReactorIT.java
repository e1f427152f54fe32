package io.poolscope.it.kinds;

import static io.poolscope.it.harness.Mode.ATTACH;
import static org.assertj.core.api.Assertions.assertThat;

import demo.kinds.ReactorWork;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.Libraries;
import io.poolscope.it.harness.OnEveryJdk;
import io.poolscope.it.harness.OnJdk;
import java.net.http.HttpResponse;
import java.util.List;

class ReactorIT {
  @OnEveryJdk
  void aSchedulerIsOneRow(Jvm jvm) {
    counts(jvm.launch().libraries(Libraries.reactor("")));
  }

  @OnJdk(value = 8, modes = ATTACH)
  void alsoInAnOlderRelease(Jvm jvm) {
    counts(jvm.launch().libraries(Libraries.reactor("-3.4")));
  }

  private static void counts(Launch launch) {
    Host host = launch.start();
    Case work = host.create(ReactorWork.class, "exports");
    work.call("hold", 1);
    Json pool = host.awaitPool("exports", now -> assertThat(now.count("threads.active")).isOne());
    assertThat(pool.text("kind")).isEqualTo("reactor");
    assertThat(pool.count("threads.ceiling")).isEqualTo(3);
    work.call("release");
    Ledger.allCompleted(1).awaitIn(host, "exports");
    work.call("fail");
    new Ledger(2, 2, 1, 0, 0).awaitIn(host, "exports");
    work.call("hold", 3);
    assertThat(work.count("offer", 8)).isEqualTo(2);
    pool = new Ledger(13, 2, 1, 2, 0).awaitIn(host, "exports");
    assertThat(pool.count("queue.size")).isEqualTo(6);
    assertThat(pool.count("instances")).isOne();
    assertThat(host.awaitAlarm("rejecting", "exports").text("advice"))
        .doesNotContain("resize --for", "advise");
    HttpResponse<String> refusal = host.requestWithToken("PATCH", "/pools/exports", "{\"max\": 4}");
    assertThat(refusal.statusCode()).isEqualTo(409);
    assertThat(refusal.body()).contains("keeps the size");
    work.call("dispose");
    host.awaitPool("exports", now -> assertThat(now.text("state")).isEqualTo("TERMINATED"));

    work.call("runInParallel", "ranking");
    pool = Ledger.allCompleted(4).awaitIn(host, "ranking");
    assertThat(
            List.of(
                pool.count("instances"), pool.count("threads.size"), pool.count("threads.ceiling")))
        .containsExactly(1L, 4L, 4L);
  }
}
