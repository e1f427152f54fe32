package demo.bench.row;

import demo.bench.jvm.Agent;
import demo.bench.jvm.Child;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The Spring Boot service, with no traffic of its own. */
final class Service {
  private Service() {}

  static Child start(Plan plan, List<String> jvmOptions) throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("-Xms512m", "-Xmx512m", "-Xmn256m", "-XX:+AlwaysPreTouch"));
    arguments.addAll(jvmOptions);
    String jar = plan.root().resolve("test-apps/service/target/service.jar").toString();
    arguments.addAll(List.of("-jar", jar, "--shop.rate=0", "--shop.duration=1h"));
    return Child.start(arguments);
  }

  /** The URL of a route that makes a query and hands a task to a second pool. */
  static String awaitRoute(Child service) throws InterruptedException {
    return service.awaitLine("ready") + "/products/1";
  }

  static void requireCountedTasks(Agent agent) throws IOException {
    List<Agent.Pool> pools = agent.stats().pools();
    for (String name : List.of("http-nio", "auditExecutor")) {
      if (pools.stream().noneMatch(p -> p.name().startsWith(name) && p.tasks().completed() > 0)) {
        throw new IllegalStateException("the agent counted no task in the pool " + name);
      }
    }
  }
}
