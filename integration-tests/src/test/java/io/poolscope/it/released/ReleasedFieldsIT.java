package io.poolscope.it.released;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import demo.control.Line;
import demo.control.Tunable;
import demo.fleet.Orders;
import demo.leaks.PerThreadCaches;
import demo.stress.EveryTrouble;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnBuildJdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The agent never reads an audit file, and of a report only the findings. The user's own programs
 * read the rest, so what it writes now must keep every released field.
 */
class ReleasedFieldsIT {
  @OnBuildJdk
  void theSameProgramAndChangesGiveTheSameFields(Jvm jvm) throws IOException {
    Path audit = Files.copy(Released.AUDIT_FILE, jvm.folder().resolve("audit.jsonl"));
    Host host = jvm.launch().option("app", "shop").option("audit-file", audit).start();
    host.create(EveryTrouble.class);
    host.create(PerThreadCaches.class, "formats").call("use");
    host.create(Orders.class, "checkout").call("overload");
    makeTheReleasedChanges(jvm, host);
    awaitEveryFieldOfTheReport(host);
    host.detach();
    assertTheReleasedLinesStayAndAreRepeated(audit, host);
  }

  private static void assertTheReleasedLinesStayAndAreRepeated(Path audit, Host host)
      throws IOException {
    assertThat(Files.readString(audit)).startsWith(Files.readString(Released.AUDIT_FILE));
    List<Json> lines = Files.readAllLines(audit).stream().map(Json::parse).toList();
    assertThat(lines).hasSize(16);
    for (int i = 0; i < 8; i++) {
      Json added = lines.get(8 + i);
      assertThat(added.count("pid")).isEqualTo(host.pid());
      for (Map.Entry<String, JsonNode> field : lines.get(i).node().properties()) {
        if (!field.getKey().equals("pid")) {
          assertThat(withoutTimes(added.at(field.getKey()).node()))
              .as("%s of change %d", field.getKey(), i + 1)
              .isEqualTo(withoutTimes(field.getValue()));
        }
      }
    }
  }

  private static void makeTheReleasedChanges(Jvm jvm, Host host) {
    Case orders = host.create(Tunable.class, "orders", 2, Line.LINKED);
    host.awaitPool("orders", unused -> {});
    jvm.poolscope(
            "resize", host.pid(), "orders", "--core", 4, "--max", 8, "--reason", "a long queue")
        .succeeded();
    host.patch(
        "/pools/orders",
        """
        {"core": 5, "max": 9, "queueCapacity": -1, "keepAliveMillis": 30000,
         "allowCoreTimeout": true, "rejection": "caller-runs", "reason": "高峰期 \\"sale\\""}
        """);
    jvm.poolscope("revert", host.pid(), 2, "--reason", "the sale is over").succeeded();
    host.patch("/pools/orders", "{\"max\": 12, \"forSeconds\": 1}");
    host.await("/changes", log -> assertThat(log.list("changes")).hasSize(5));
    orders.call("setSizes", 6);
    host.await("/changes", log -> assertThat(log.list("changes")).hasSize(6));
    host.patch("/pools/orders", "{\"queueCapacity\": 500, \"forSeconds\": 3600}");
  }

  private static String withoutTimes(JsonNode value) {
    return value.toString().replaceAll("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\dZ", "a time");
  }

  private static void awaitEveryFieldOfTheReport(Host host) throws IOException {
    Set<String> missing = fields(Json.parse(Files.readString(Released.REPORT)));
    assertThat(missing).hasSizeGreaterThan(500);
    Eventually.holds(
        () -> {
          missing.removeAll(fields(host.getWithToken("/report")));
          assertThat(missing).isEmpty();
        });
  }

  /** The path of each value, and again with its type unless it is null. */
  private static Set<String> fields(Json report) {
    Set<String> fields = new TreeSet<>();
    collect("", report.node(), fields);
    return fields;
  }

  private static void collect(String path, JsonNode value, Set<String> fields) {
    fields.add(path);
    if (!value.isNull()) {
      fields.add(path + ": " + value.getNodeType());
    }
    if (value.isArray()) {
      value.forEach(item -> collect(path + "[]", item, fields));
    } else if (!path.endsWith(".evidence")) {
      // The keys of evidence depend on what a rule happened to see.
      value.forEachEntry((key, field) -> collect(path + "." + key, field, fields));
    }
  }
}
