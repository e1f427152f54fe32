package io.poolscope.output.text;

import static io.poolscope.output.text.Figures.text;

import io.poolscope.model.Setting;
import io.poolscope.output.json.Fields;
import java.util.Objects;
import java.util.StringJoiner;

/** Changes for a terminal or a log. */
public final class ChangeText {
  private ChangeText() {}

  /** One line that stands alone. */
  public static String sentence(Fields change) {
    String status = status(change);
    return "Change "
        + change.count("id")
        + " of "
        + text(change.text("pool"))
        + " by "
        + author(change)
        + ": "
        + differences(change)
        + (status.isEmpty() ? "" : "; " + status)
        + "."
        + (change.text("reason") == null ? "" : " Reason: " + text(change.text("reason")));
  }

  /** The answer to a resize or a revert. */
  public static String outcome(Fields change) {
    StringBuilder out = new StringBuilder();
    if (change.number("id") != null) {
      out.append(sentence(change)).append('\n');
    } else if (change.isTrue("dryRun")) {
      out.append("Dry run, nothing changed. ").append(text(change.text("pool"))).append(": ");
      out.append(differences(change)).append(".\n");
    }
    for (Object warning : change.list("warnings")) {
      out.append("Warning: ").append(text(warning)).append('\n');
    }
    return out.toString();
  }

  public static String log(Fields document) {
    if (document.list("changes").isEmpty()) {
      return "No setting has changed.\n";
    }
    Table table = new Table(">ID", "TIME", "POOL", "BY", "CHANGE", "STATUS", "REASON");
    for (Fields change : document.objects("changes")) {
      table.row(
          change.number("id"),
          change.text("time"),
          change.text("pool"),
          author(change),
          differences(change),
          status(change),
          Objects.toString(change.text("reason"), ""));
    }
    long dropped = document.count("dropped");
    return table + (dropped == 0 ? "" : Figures.counted(dropped, "older change") + " not kept.\n");
  }

  /** Such as "core 2 -> 8, max 2 -> 8". */
  public static String differences(Fields change) {
    StringJoiner all = new StringJoiner(", ").setEmptyValue("the same settings");
    Fields before = change.object("before");
    Fields after = change.object("after");
    for (Setting setting : Setting.values()) {
      if (!Objects.equals(before.text(setting.key), after.text(setting.key))) {
        all.add(label(setting) + " " + value(setting, before) + " -> " + value(setting, after));
      }
    }
    return all.toString();
  }

  private static String label(Setting setting) {
    switch (setting) {
      case QUEUE_CAPACITY:
        return "queue";
      case KEEP_ALIVE:
        return "keep-alive";
      case CORE_TIMEOUT:
        return "core-timeout";
      default:
        return setting.key;
    }
  }

  private static String value(Setting setting, Fields settings) {
    Number number = settings.number(setting.key);
    if (number == null) {
      return text(settings.text(setting.key));
    }
    return setting == Setting.KEEP_ALIVE ? Figures.duration(number) : Figures.limit(number);
  }

  private static String author(Fields change) {
    String operator = text(change.text("operator"));
    String source = text(change.text("source"));
    return operator.equals(source) ? source : operator + " (" + source + ")";
  }

  private static String status(Fields change) {
    StringJoiner status = new StringJoiner(", ");
    if (change.number("undoes") != null) {
      status.add("undoes " + change.count("undoes"));
    }
    if (change.number("undoneBy") != null) {
      status.add("undone by " + change.count("undoneBy"));
    } else if (change.text("expires") != null) {
      status.add("until " + text(change.text("expires")));
    }
    return status.toString();
  }
}
