package io.poolscope.cli.check;

import static java.util.stream.Collectors.toList;

import io.poolscope.log.Printable;
import io.poolscope.model.RuleName;
import io.poolscope.output.json.FindingJson;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a finding is, in words that stay the same when lines move, lambdas are renumbered or tests
 * run in another order. Baselines hold these, so a change here is a change of their format.
 */
final class FindingKey {
  /** These are faults of a piece of code, in whichever pool it runs. */
  private static final List<String> OF_CODE =
      Stream.of(
              RuleName.SWALLOWED_EXCEPTION,
              RuleName.PERIODIC_TASK_DIED,
              RuleName.THREAD_DIED,
              RuleName.FAILING_TASKS,
              RuleName.DROPPED_FUTURE)
          .map(RuleName::id)
          .collect(toList());

  static final String THROWN_IN = " in ";

  private FindingKey() {}

  static String of(FindingJson finding) {
    String rule = String.valueOf(finding.rule);
    String task = text(finding, "task");
    String thrownAt = text(finding, "thrownAt");
    String createdBy = text(finding, "createdBy");
    StringJoiner key = new StringJoiner(" ").add(rule);
    if (rule.equals(RuleName.THREADLOCAL_LEAK.id())) {
      String threadLocal = text(finding, "threadLocal");
      add(
          key,
          threadLocal == null ? null : withoutNumbers(threadLocal),
          text(finding, "mdcKey"),
          text(finding, "kind"));
    } else if (rule.equals(RuleName.POOL_LEAK.id()) && createdBy != null) {
      key.add(withoutNumbers(createdBy));
    } else if (OF_CODE.contains(rule)) {
      String exception = text(finding, "exception");
      add(
          key,
          task == null ? pool(finding) : task(task),
          exception == null ? null : withoutNumbers(exception),
          text(finding, "policy"));
    } else {
      // Most findings on load name whichever task is the largest just then.
      boolean isOfTask =
          task != null
              && (rule.equals(RuleName.STUCK_TASK.id())
                  || String.valueOf(finding.id).contains(task));
      add(key, pool(finding), task != null && isOfTask ? task(task) : null);
    }
    return Baseline.entryOf(
        Printable.line(key + (thrownAt == null ? "" : THROWN_IN + withoutNumbers(thrownAt))));
  }

  /**
   * Within one build the lines stay, and tell two faults in one method apart. A future that nobody
   * reads is mended where it is made, so each such place is a fault of its own.
   */
  static String exact(FindingJson finding) {
    boolean isUnread = RuleName.SWALLOWED_EXCEPTION.id().equals(finding.rule);
    return String.join(
        " ",
        of(finding),
        text(finding, "thrownAt"),
        text(finding, "createdBy"),
        isUnread ? text(finding, "submittedAt") : "");
  }

  static @Nullable String text(FindingJson finding, String field) {
    Object value = finding.evidence.get(field);
    return value == null ? null : value.toString();
  }

  private static void add(StringJoiner key, @Nullable String... parts) {
    Stream.of(parts).filter(Objects::nonNull).forEach(key::add);
  }

  /** The numbers in pool-3 and mail~2 come from the order in which pools were made. */
  private static String pool(FindingJson finding) {
    return String.valueOf(finding.pool).replaceAll("~\\d+$", "").replaceAll("(?<=[-_#])\\d+", "N");
  }

  /** A type gets its line or its package only while another in its pool has the same name. */
  private static String task(String name) {
    return withoutNumbers(name.replaceAll(":\\d+$", ""))
        .replaceAll("^(?:[a-z_]\\w*+\\.)++(?=[A-Z])", "")
        .replaceAll("^[^.]*\\$(?=[A-Za-z])", "");
  }

  /** Of a frame or a class: without its line, and without what a compiler or a library numbers. */
  private static String withoutNumbers(String code) {
    return code.replaceAll("\\([^()]*\\)", "")
        .replaceAll("lambda\\$([^$]+)(?:\\$\\w+)++", "$1")
        .replaceAll("\\$lambda[-$]\\d+|\\$\\$[\\w$]+|\\$MockitoMock\\$\\w+", "")
        .replaceAll("(?<=\\$|\\$Proxy|jdk\\.proxy)\\d+", "");
  }
}
