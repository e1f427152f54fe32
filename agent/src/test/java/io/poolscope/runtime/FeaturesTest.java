package io.poolscope.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.model.FailureGroup;
import io.poolscope.model.SmallShop;
import io.poolscope.model.Snapshot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FeaturesTest {
  private final List<String> events = new ArrayList<>();
  private final Snapshot snapshot = SmallShop.failures(0, List.of());
  private final Features features = new Features();

  private void add(String name, String failsIn) {
    features.add(
        new Feature() {
          private void note(String step) throws IOException {
            if (step.equals(failsIn)) {
              throw new IOException("no room");
            }
            events.add(step + " " + name);
          }

          @Override
          public String name() {
            return name;
          }

          @Override
          public void start() throws IOException {
            note("start");
          }

          @Override
          public void tick(Snapshot now) throws IOException {
            note("tick");
          }

          @Override
          public void finish(Snapshot last) throws IOException {
            note("finish");
          }

          @Override
          public void close() throws IOException {
            note("close");
          }
        });
  }

  @Test
  void oneThatFailsIsShownAndStopsNoOther() {
    add("a", "");
    add("b", "start");
    add("c", "tick");
    features.start();
    features.tick(snapshot, seen -> events.add("diagnose"));
    assertThat(features.degraded())
        .containsExactly(
            "b failed: java.io.IOException: no room", "c failed: java.io.IOException: no room");
    features.finish(() -> snapshot, seen -> {});
    assertThat(events)
        .containsExactly(
            "start a",
            "start c",
            "diagnose",
            "tick a",
            "finish a",
            "finish b",
            "finish c",
            "close c",
            "close a");
  }

  @Test
  void anEarlyExitFinishesOnceAndStartsNothing() {
    add("a", "");
    features.finish(() -> snapshot, seen -> events.add("diagnose"));
    features.start();
    features.tick(snapshot, seen -> events.add("too late"));
    features.finish(() -> snapshot, seen -> events.add("twice"));
    assertThat(events).containsExactly("diagnose", "finish a");
  }

  @Test
  void aSwallowedGroupIsLoggedOnceWithItsStack() {
    SwallowedLog log = new SwallowedLog(events::add);
    log.tick(SmallShop.failures(0, List.of(SmallShop.failure("Sms", 0))));
    assertThat(events).isEmpty();
    log.tick(SmallShop.failures(1000, List.of(SmallShop.failure("Sms", 1))));
    log.finish(SmallShop.failures(2000, List.of(SmallShop.failure("Sms", 2))));
    assertThat(events)
        .singleElement()
        .asString()
        .contains("Sms failed in pool collect-worker", "\tat shop.Sms.send");
  }

  @Test
  void groupsPastTheLimitWaitForTheNextMinuteAndAreCountedAtExit() {
    List<FailureGroup> many =
        IntStream.range(0, 35).mapToObj(i -> SmallShop.failure("Task" + i, 1)).toList();
    SwallowedLog log = new SwallowedLog(events::add);
    log.tick(SmallShop.failures(1000, many));
    log.tick(SmallShop.failures(59_000, many));
    assertThat(events).hasSize(10);
    log.tick(SmallShop.failures(61_000, many));
    assertThat(events).hasSize(20);
    log.finish(SmallShop.failures(62_000, many));
    assertThat(events).hasSize(31).doesNotHaveDuplicates().last().asString().startsWith("5 more");
  }

  @Test
  void anAgentThreadTakesNothingFromItsMaker() throws Exception {
    InheritableThreadLocal<String> user = new InheritableThreadLocal<>();
    user.set("ada");
    FutureTask<String> inherited = new FutureTask<>(user::get);
    Thread thread = new AgentThreads("test").newThread(inherited);
    user.remove();
    assertThat(thread.isDaemon()).isTrue();
    assertThat(thread.getContextClassLoader()).isNull();
    assertThat(thread.getThreadGroup().getParent()).isNull();
    thread.start();
    assertThat(inherited.get()).isNull();
  }

  @Test
  void theApplicationIsNamedWithoutItsArguments() {
    assertThat(AgentIdentity.program("/srv/my shop.jar --password x", "/srv/my shop.jar"))
        .isEqualTo("my shop.jar");
    assertThat(AgentIdentity.program("shop.Main --password x", "lib/a.jar")).isEqualTo("shop.Main");
    assertThat(AgentIdentity.program("", "")).isEqualTo("java");
  }
}
