package io.poolscope.it.control;

import static io.poolscope.it.control.JmxIT.await;
import static io.poolscope.it.control.JmxIT.connect;
import static io.poolscope.it.control.JmxIT.launch;
import static io.poolscope.it.control.Patches.patch;
import static io.poolscope.it.control.Patches.tunable;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import demo.control.Console;
import demo.control.Line;
import demo.failures.ReadLate;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Mode;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.management.Attribute;
import javax.management.MBeanParameterInfo;
import javax.management.MBeanServerConnection;
import javax.management.Notification;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;
import javax.management.remote.JMXConnector;

/** What a console does, from this JVM, which has none of the agent's classes. */
class JmxConsoleIT {
  private static final String[] FULL_RESIZE = {"int", "int", "java.lang.String", "long", "boolean"};

  private static Object at(Object data, String... path) {
    Object value = data;
    for (String name : path) {
      value = ((CompositeData) value).get(name);
    }
    return value;
  }

  private static Object next(BlockingQueue<Notification> heard, String type)
      throws InterruptedException {
    Notification notification = heard.poll(90, TimeUnit.SECONDS);
    assertThat(notification).as(type).isNotNull();
    assertThat(notification.getType()).isEqualTo(type);
    assertThat(notification.getMessage())
        .endsWith((String) at(notification.getUserData(), "summary"));
    return notification.getUserData();
  }

  @OnEveryJdk
  void aTemporaryChangeWithItsReasonIsTriedMadeAndHeardOf(Jvm jvm) throws Exception {
    assertThatThrownBy(() -> Class.forName("io.poolscope.output.jmx.ChangeData"))
        .isInstanceOf(ClassNotFoundException.class);
    Host host = launch(jvm).start();
    Case pool = tunable(host, "mail", 2, Line.LINKED);
    try (JMXConnector connector = connect(host)) {
      MBeanServerConnection server = connector.getMBeanServerConnection();
      ObjectName bean = await(server, "mail");
      ObjectName agent = new ObjectName("io.poolscope:type=Agent");
      BlockingQueue<Notification> heard = new LinkedBlockingQueue<>();
      server.addNotificationListener(agent, (each, unused) -> heard.add(each), null, null);

      Object tried = server.invoke(bean, "resize", new Object[] {8, 8, "", 0L, true}, FULL_RESIZE);
      assertThat(List.of(at(tried, "dryRun"), at(tried, "after", "max"))).containsExactly(true, 8);
      assertThat(at(tried, "id")).isNull();
      assertThat(pool.call("sizes")).isEqualTo("2/2");
      assertThatThrownBy(
              () -> server.invoke(bean, "resize", new Object[] {9, 2, "", 0L, false}, FULL_RESIZE))
          .hasMessageContaining("Core 9 would be above max 2")
          .hasMessageNotContaining("both");
      assertThatThrownBy(
              () -> server.invoke(bean, "resize", new Object[] {3, 3, "", -1L, false}, FULL_RESIZE))
          .hasMessageContaining("time limit");

      Object made =
          server.invoke(bean, "resize", new Object[] {8, 8, "sale", 2L, false}, FULL_RESIZE);
      assertThat(next(heard, "poolscope.change")).isEqualTo(made);
      assertThat(List.of(at(made, "reason"), at(made, "source"), at(made, "before", "core")))
          .containsExactly("sale", "jmx", 2);
      assertThat(at(next(heard, "poolscope.change"), "undoes")).isEqualTo(at(made, "id"));
      assertThat(pool.call("sizes")).isEqualTo("2/2");

      server.setAttribute(bean, new Attribute("Rejection", "caller-runs"));
      Object id = at(next(heard, "poolscope.change"), "id");
      Object undone =
          server.invoke(
              agent,
              "revert",
              new Object[] {id, "a slip"},
              new String[] {"long", "java.lang.String"});
      assertThat(List.of(at(undone, "reason"), at(undone, "before", "rejection")))
          .containsExactly("a slip", "caller-runs");
      assertThat((CompositeData[]) server.getAttribute(agent, "ChangeData"))
          .hasSize(4)
          .endsWith((CompositeData) undone);
      assertThat(server.getMBeanInfo(bean).getOperations())
          .extracting(
              operation ->
                  Stream.of(operation.getSignature())
                      .map(MBeanParameterInfo::getName)
                      .collect(Collectors.joining(" ")))
          .contains(
              "core max reason forSeconds dryRun",
              "core max queueCapacity reason forSeconds dryRun");
    }
  }

  @OnBuildJdk(modes = {Mode.PREMAIN, Mode.ATTACH})
  void anIncidentIsHeardToOpenAndResolveAndIsData(Jvm jvm) throws Exception {
    Host host = launch(jvm).start();
    tunable(host, "mail", 2, Line.LINKED);
    try (JMXConnector connector = connect(host)) {
      MBeanServerConnection server = connector.getMBeanServerConnection();
      await(server, "mail");
      ObjectName agent = new ObjectName("io.poolscope:type=Agent");
      BlockingQueue<Notification> heard = new LinkedBlockingQueue<>();
      server.addNotificationListener(agent, (each, unused) -> heard.add(each), null, null);

      Case timer = host.create(ReadLate.class, "timer");
      Object opened = next(heard, "poolscope.incident.opened");
      assertThat(List.of(at(opened, "rule"), at(opened, "pool"), at(opened, "severity")))
          .containsExactly("periodic-task-died", "timer", "critical");
      assertThat(
              at(((TabularData) at(opened, "evidence")).get(new Object[] {"exception"}), "value"))
          .isEqualTo("java.lang.IllegalStateException");
      assertThat((CompositeData[]) server.getAttribute(agent, "FindingData"))
          .extracting(each -> at(each, "id"))
          .containsExactly(at(opened, "id"));

      timer.call("read");
      Object resolved = next(heard, "poolscope.incident.resolved");
      assertThat(at(resolved, "resolved")).isNotNull();
      assertThat((CompositeData[]) server.getAttribute(agent, "IncidentData"))
          .containsExactly((CompositeData) resolved);
    }
  }

  @OnBuildJdk
  void aListenerThatHangsHoldsUpNothing(Jvm jvm) {
    jvm.expectDegraded("JMX notifications were dropped");
    Host host = jvm.launch().start();
    Case console = host.create(Console.class);
    Eventually.holds(() -> assertThat(console.count("count", "io.poolscope:type=Agent")).isOne());
    console.call("listenAndHang");
    tunable(host, "mail", 2, Line.LINKED);

    for (int i = 0; i < 1010; i++) {
      patch(host, "mail", "'max':" + (3 + i % 2));
    }
    host.create(ReadLate.class, "timer");

    host.awaitAlarm("periodic-task-died", "timer");
    Eventually.holds(() -> assertThat(console.count("count", "io.poolscope:name=timer,*")).isOne());
    host.await(
        "/stats",
        stats ->
            assertThat(stats.texts("agent.degraded"))
                .anyMatch(sentence -> sentence.contains("notifications were dropped")));
    host.detach();
    assertThat(console.count("count", "io.poolscope:*")).isZero();
  }
}
