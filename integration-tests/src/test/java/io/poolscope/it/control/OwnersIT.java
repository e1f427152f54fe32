package io.poolscope.it.control;

import static io.poolscope.it.control.Patches.changesOf;
import static io.poolscope.it.control.Patches.patch;
import static io.poolscope.it.control.Patches.revert;
import static io.poolscope.it.harness.Mode.ATTACH;
import static org.assertj.core.api.Assertions.assertThat;

import demo.control.SpringOwner;
import demo.control.TomcatOwner;
import demo.kinds.TomcatPool;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnJdk;
import io.poolscope.it.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Whoever owns a pool agrees with it after a change, an expiry and a revert. */
class OwnersIT {
  private static final String REQUESTS = "http-nio-127.0.0.1-auto-1-exec";
  private static final String AS_MADE = "2/2 queue 100 idle 60";
  private static final String[] SPRING_5 = {
    "spring-context", "spring-beans", "spring-core", "spring-jcl"
  };

  private static Host spring5(Jvm jvm) {
    return jvm.launch().libraries(SPRING_5).shared();
  }

  @OnBuildJdk
  void spring5Agrees(Jvm jvm) {
    springAgrees(spring5(jvm));
  }

  @OnBuildJdk
  void spring6Agrees(Jvm jvm) throws IOException {
    try (Stream<Path> jars = Files.list(Project.ROOT.resolve("test-apps/service/target/lib"))) {
      Path[] spring =
          jars.filter(jar -> jar.getFileName().toString().startsWith("spring-"))
              .toArray(Path[]::new);
      springAgrees(jvm.launch().classPath(spring).start());
    }
  }

  private static void springAgrees(Host host) {
    Case spring = host.create(SpringOwner.class, "mail", false);
    host.pool("mail");

    Json change =
        patch(
            host,
            "mail",
            "'core':8,'max':8,'queueCapacity':500,'keepAliveMillis':5000,'allowCoreTimeout':true,"
                + "'rejection':'caller-runs'");
    assertBothSay(spring, "8/8 queue 500 idle 5");
    spring.call("restart");
    assertBothSay(spring, "8/8 queue 500 idle 5");
    assertThat(spring.call("rest")).isEqualTo("true CallerRunsPolicy");

    assertThat(revert(host, change).statusCode()).isEqualTo(200);
    assertBothSay(spring, AS_MADE);
    spring.call("restart");
    assertThat(spring.call("rest")).isEqualTo("false AbortPolicy");

    patch(host, "mail", "'core':4,'max':4,'queueCapacity':-1,'forSeconds':1");
    Eventually.holds(() -> assertBothSay(spring, AS_MADE));

    patch(host, "mail", "'core':8,'max':8");
    spring.call("growByOne");
    assertBothSay(spring, "9/9 queue 100 idle 60");

    change = patch(host, "mailTimers", "'core':5");
    assertThat(spring.count("restartScheduler")).isEqualTo(5);
    revert(host, change);
    assertThat(spring.count("restartScheduler")).isEqualTo(2);
  }

  private static void assertBothSay(Case spring, String settings) {
    assertThat(spring.call("beanSays")).as("the bean").isEqualTo(settings);
    assertThat(spring.call("poolSays")).as("its pool").isEqualTo(settings);
  }

  @OnBuildJdk
  void aBeanThatIsNotItsPoolsThreadFactoryAgreesAsFarAsItCan(Jvm jvm) {
    Host host = spring5(jvm);
    Case spring = host.create(SpringOwner.class, "factory", true);
    host.pool("factory");

    Json change = patch(host, "factory", "'max':8,'keepAliveMillis':500");

    assertThat(spring.call("beanSays")).isEqualTo("2/8 queue 100 idle 1");
    assertThat(change.texts("warnings")).anyMatch(warning -> warning.contains("whole seconds"));
  }

  @OnBuildJdk
  void aBeanThatDisagreedBeforeCanStillMakeAPool(Jvm jvm) {
    Host host = spring5(jvm);
    Case spring = host.create(SpringOwner.class, "bypassed", false);
    host.pool("bypassed");
    spring.call("setMaxOfThePoolAlone", 10);

    patch(host, "bypassed", "'core':8");
    spring.call("restart");

    assertBothSay(spring, "8/10 queue 100 idle 60");
  }

  @OnBuildJdk
  void aWithdrawnConfigurationEndsAlsoInTheBeansNextPool(Jvm jvm) throws IOException {
    Path file = jvm.folder().resolve("poolscope.yaml");
    Files.writeString(file, "pools: [{match: set, core: 8, max: 8}]");
    Host host = jvm.launch().libraries(SPRING_5).option("config", file).start();
    Case spring = host.create(SpringOwner.class, "set", false);
    Eventually.holds(() -> assertBothSay(spring, "8/8 queue 100 idle 60"));
    spring.call("restart");

    Files.writeString(file, "pools: []");

    Eventually.holds(() -> assertBothSay(spring, AS_MADE));
  }

  @OnBuildJdk
  void aChangeDoesNotWaitForTheBeansMonitor(Jvm jvm) {
    Host host = spring5(jvm);
    Case spring = host.create(SpringOwner.class, "jammed", false);
    host.pool("jammed");
    spring.call("jam");

    patch(host, "jammed", "'core':8,'max':8");

    assertThat(spring.call("poolSays")).startsWith("8/8");
  }

  @OnBuildJdk
  void aChangeDoesNotPinTheBean(Jvm jvm) {
    Host host = spring5(jvm);
    Case spring = host.create(SpringOwner.class, "dropped", false);
    host.pool("dropped");
    patch(host, "dropped", "'core':8,'max':8,'forSeconds':600");

    spring.call("drop");

    Eventually.holds(() -> assertThat(spring.call("beanLives")).isEqualTo("false"));
  }

  @OnJdk(8)
  void anOldTomcat9Agrees(Jvm jvm) {
    tomcatAgrees(jvm.launch().libraries("tomcat-9.0.50", "tomcat-annotations-api"));
  }

  @OnJdk(value = 25, modes = ATTACH)
  void tomcat11Agrees(Jvm jvm) {
    tomcatAgrees(jvm.launch().libraries("tomcat-11", "tomcat-jakarta-annotations"));
  }

  private static void tomcatAgrees(Launch launch) {
    Host host = launch.attachLate().start();
    Case tomcat = host.create(TomcatOwner.class);
    host.attachIfAbsent();
    host.pool(REQUESTS);

    Json change = patch(host, REQUESTS, "'core':8,'max':16");
    assertThat(tomcat.call("connectorSays")).isEqualTo("8/16");
    tomcat.call("stopConnector");
    tomcat.call("startConnector");
    assertThat(tomcat.call("connectorsPoolSays")).isEqualTo("8/16");
    assertThat(revert(host, change).statusCode()).isEqualTo(200);
    assertThat(tomcat.call("connectorSays")).isEqualTo("2/4");
    assertThat(tomcat.call("connectorsPoolSays")).isEqualTo("2/4");

    change = patch(host, "shared", "'core':8,'max':16,'queueCapacity':50,'keepAliveMillis':1500");
    assertThat(tomcat.call("executorSays")).isEqualTo("8/16 queue 50 idle 1500");
    assertThat(tomcat.count("restartExecutor")).isEqualTo(8);
    assertThat(revert(host, change).statusCode()).isEqualTo(200);
    assertThat(tomcat.call("executorSays")).isEqualTo("2/4 queue 100 idle 60000");
    assertThat(host.get("/changes").list("changes")).hasSize(4);
  }

  @OnBuildJdk
  void aTemporaryChangeEndsAlsoInAConnectorThatIsRestartedOrStopped(Jvm jvm) {
    Host host = jvm.launch().libraries("tomcat-embed-core", "tomcat-annotations-api").start();
    Case tomcat = host.create(TomcatOwner.class);
    host.pool(REQUESTS);

    patch(host, REQUESTS, "'core':8,'max':16,'forSeconds':600");
    tomcat.call("stopConnector");
    tomcat.call("startConnector");
    assertThat(tomcat.call("connectorsPoolSays")).isEqualTo("8/16");
    patch(host, REQUESTS, "'core':8,'max':16,'forSeconds':1");
    Eventually.holds(() -> assertThat(changesOf(host, REQUESTS)).hasSize(3));
    assertThat(tomcat.call("connectorSays")).isEqualTo("2/4");
    assertThat(tomcat.call("connectorsPoolSays")).isEqualTo("2/4");

    patch(host, REQUESTS, "'core':8,'max':16,'forSeconds':600");
    tomcat.call("stopConnector");
    host.detach();
    tomcat.call("startConnector");
    assertThat(tomcat.call("connectorsPoolSays")).isEqualTo("2/4");
  }

  @OnBuildJdk
  void warnsIfATomcatPoolHasNoOwnerThatCanBeFound(Jvm jvm) {
    Host host = jvm.launch().libraries("tomcat-embed-core").start();
    host.create(TomcatPool.class, "alone", 2, 4, 100).call("run", 1);
    host.pool("alone");

    assertThat(patch(host, "alone", "'max':8,'dryRun':true").texts("warnings"))
        .anyMatch(warning -> warning.contains("old settings"));
  }
}
