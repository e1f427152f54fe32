package io.poolscope.it.control;

import static io.poolscope.it.control.Patches.assertRefused;
import static io.poolscope.it.control.Patches.patch;
import static io.poolscope.it.control.Patches.send;
import static io.poolscope.it.control.Patches.tunable;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.tools.attach.VirtualMachine;
import demo.control.Console;
import demo.control.Line;
import demo.harm.Container;
import demo.harm.PoolChurn;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import java.util.List;
import java.util.Map;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** The MBeans, as a client in another process sees them. */
@SuppressWarnings("BanJNDI") // Every address comes from a child of the test.
class JmxIT {
  private static final String[] TWO_INTS = {"int", "int"};

  static Launch launch(Jvm jvm) {
    return jvm.launch().flags("-Djava.rmi.server.hostname=127.0.0.1");
  }

  /** What JConsole does for a local process. */
  static JMXConnector connect(Host host) throws Exception {
    VirtualMachine target = VirtualMachine.attach(Long.toString(host.pid()));
    try {
      return JMXConnectorFactory.connect(new JMXServiceURL(target.startLocalManagementAgent()));
    } finally {
      target.detach();
    }
  }

  static ObjectName await(MBeanServerConnection server, String pool) throws Exception {
    ObjectName name = new ObjectName("io.poolscope:type=Pool,name=" + pool);
    Eventually.holds(() -> assertThat(server.isRegistered(name)).isTrue());
    return name;
  }

  @OnEveryJdk
  void connectingIsEnoughToSeeAndResizeAPool(Jvm jvm) throws Exception {
    Host host = launch(jvm).start();
    Case pool = tunable(host, "邮件", 2, Line.LINKED);
    pool.call("offer", 10);
    host.awaitTicks("邮件", 1);
    Case console = host.create(Console.class);
    assertThat(console.count("servers")).isZero();

    try (JMXConnector connector = connect(host)) {
      MBeanServerConnection server = connector.getMBeanServerConnection();
      ObjectName bean = await(server, "邮件");
      ObjectName agent = new ObjectName("io.poolscope:type=Agent");
      for (ObjectName each : List.of(bean, agent)) {
        for (MBeanAttributeInfo attribute : server.getMBeanInfo(each).getAttributes()) {
          assertThat(attribute.getDescriptor().getFieldValue("openType")).isNotNull();
          server.getAttribute(each, attribute.getName());
        }
      }
      assertThat(server.getAttribute(bean, "Completed")).isEqualTo(10L);

      server.invoke(bean, "resize", new Object[] {8, 8}, TWO_INTS);
      assertThat(server.getAttribute(bean, "CorePoolSize")).isEqualTo(8);
      server.setAttribute(bean, new Attribute("MaximumPoolSize", 12));
      server.setAttribute(bean, new Attribute("CorePoolSize", 6));
      server.setAttribute(bean, new Attribute("QueueCapacity", -1));
      server.setAttribute(bean, new Attribute("KeepAliveMillis", 5000L));
      assertThatThrownBy(() -> server.setAttribute(bean, new Attribute("CorePoolSize", 13)))
          .rootCause()
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("above max 12");
      assertThat(pool.call("sizes")).isEqualTo("6/12");
      assertThat(pool.call("rest")).startsWith("5000 ");
      assertThat(pool.count("room")).isEqualTo(Integer.MAX_VALUE);

      server.invoke(agent, "revert", new Object[] {4L}, new String[] {"long"});
      assertThat(server.getAttribute(bean, "QueueCapacity")).isEqualTo(100);
      assertThat((String[]) server.getAttribute(agent, "Changes")).hasSize(6);
    }

    try (JMXConnector connector =
        JMXConnectorFactory.connect(
            new JMXServiceURL(console.call("listen")),
            Map.of(JMXConnector.CREDENTIALS, new String[] {"on-call", ""}))) {
      MBeanServerConnection server = connector.getMBeanServerConnection();
      server.invoke(await(server, "邮件"), "resize", new Object[] {3, 3}, TWO_INTS);
    }
    assertThat(host.get("/changes").only("changes", "operator", "on-call").text("source"))
        .isEqualTo("jmx");
  }

  @OnBuildJdk
  void severalAttributesAreOneChangeInAnyOrder(Jvm jvm) throws Exception {
    Host host = launch(jvm).start();
    Case pool = tunable(host, "whole", 3, Line.LINKED);
    Attribute core8 = new Attribute("CorePoolSize", 8);
    Attribute max8 = new Attribute("MaximumPoolSize", 8);
    Attribute core3 = new Attribute("CorePoolSize", 3);
    Attribute max3 = new Attribute("MaximumPoolSize", 3);

    try (JMXConnector connector = connect(host)) {
      MBeanServerConnection server = connector.getMBeanServerConnection();
      ObjectName bean = await(server, "whole");
      for (List<Attribute> both :
          List.of(
              List.of(core8, max8),
              List.of(max3, core3),
              List.of(max8, core8),
              List.of(core3, max3))) {
        assertThat(server.setAttributes(bean, new AttributeList(both)).asList()).isEqualTo(both);
        assertThat(pool.call("sizes")).isEqualTo("%1$s/%1$s".formatted(both.get(0).getValue()));
      }

      Map.of(
              new Attribute("CorePoolSize", 9), "above max 8",
              new Attribute("QueueCapacity", 0), "queueCapacity takes",
              new Attribute("KeepAliveMillis", 5), "takes a Long",
              new Attribute("CorePoolSize", null), "takes an Integer",
              new Attribute("PoolSize", 5), "no writable attribute PoolSize",
              new Attribute("MaximumPoolSize", 9), "two values")
          .forEach(
              (bad, words) ->
                  assertThatThrownBy(
                          () -> server.setAttributes(bean, new AttributeList(List.of(max8, bad))))
                      .rootCause()
                      .isInstanceOf(IllegalArgumentException.class)
                      .hasMessageContaining(words));
      assertThat(pool.call("sizes")).isEqualTo("3/3");
      assertThat(server.setAttributes(bean, new AttributeList())).isEmpty();

      List<Attribute> rest =
          List.of(new Attribute("QueueCapacity", 7), new Attribute("KeepAliveMillis", 5000L));
      server.setAttributes(bean, new AttributeList(rest));
      assertThat(pool.count("room")).isEqualTo(7);
      assertThat(pool.call("rest")).startsWith("5000 ");
    }
    assertThat(host.get("/changes").list("changes")).hasSize(5);
  }

  @OnBuildJdk
  void controlOffClosesAllThreeDoors(Jvm jvm) throws Exception {
    Host host = launch(jvm).option("control", "off").start();
    Case pool = tunable(host, "fixed", 2, Line.LINKED);

    assertRefused(send(host, "fixed", "'max':9"), 403, "control=off");
    assertRefused(host.requestWithToken("POST", "/changes/1/revert", ""), 403, "control=off");
    Exit command = jvm.poolscope("resize", host.pid(), "fixed", "--max=9");
    assertThat(command.status()).isEqualTo(3);
    assertThat(command.stderr()).contains("control=off");
    try (JMXConnector connector = connect(host)) {
      MBeanServerConnection server = connector.getMBeanServerConnection();
      ObjectName bean = await(server, "fixed");
      assertThatThrownBy(() -> server.invoke(bean, "resize", new Object[] {9, 9}, TWO_INTS))
          .hasMessageContaining("control=off");
      assertThatThrownBy(() -> server.setAttribute(bean, new Attribute("MaximumPoolSize", 9)))
          .hasMessageContaining("control=off");
    }

    assertThat(pool.call("sizes")).isEqualTo("2/2");
    assertThat(host.get("/changes").text("control")).isEqualTo("off");
  }

  @OnBuildJdk
  void jmxOffRegistersNothing(Jvm jvm) {
    Host host = jvm.launch().option("jmx", "off").start();
    Case console = host.create(Console.class);
    tunable(host, "unseen", 2, Line.LINKED);
    assertThat(console.count("count", "java.lang:type=Runtime")).isOne();

    host.awaitTicks("unseen", 2);

    assertThat(console.count("count", "io.poolscope:*")).isZero();
  }

  @OnBuildJdk
  void mbeansLevelOffWithTheRows(Jvm jvm) {
    jvm.expectDegraded("summed under ~other");
    Host host = jvm.launch().flags("-Xmx64m", "-XX:+ExitOnOutOfMemoryError").start();
    Case console = host.create(Console.class);
    console.count("count", "*:*");

    assertThat(host.create(PoolChurn.class).count("churn", 50_000)).isGreaterThan(900);

    Eventually.holds(
        () ->
            assertThat(console.count("count", "io.poolscope:type=Pool,*"))
                .isEqualTo(host.get("/stats").list("pools").size())
                .isBetween(100L, 600L));
  }

  @OnBuildJdk
  void neitherAnMBeanNorAChangePinsAnApplication(Jvm jvm) {
    Host host = jvm.launch().start();
    Case console = host.create(Console.class);
    Case container = host.create(Container.class);
    Eventually.holds(
        () -> assertThat(console.count("count", "io.poolscope:name=webapp,*")).isOne());
    patch(host, "webapp", "'core':5,'max':5,'queueCapacity':50,'forSeconds':600,'force':true");

    container.call("undeploy");

    Eventually.holds(() -> assertThat(container.call("loaderLives")).isEqualTo("false"));
  }
}
