package io.poolscope.output.text;

import static io.poolscope.model.Figures.orZero;
import static io.poolscope.output.text.Table.text;

import io.poolscope.model.Figures;
import io.poolscope.output.json.ChangeJson;
import io.poolscope.output.json.SettingsJson;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Changes for a terminal or a log. */
public final class ChangeText {
  private ChangeText() {}

  /** One line that stands alone. */
  public static String sentence(ChangeJson change) {
    String status = status(change);
    return "Change "
        + text(change.id)
        + " of "
        + text(change.pool)
        + " by "
        + author(change)
        + ": "
        + differences(change)
        + (status.isEmpty() ? "" : "; " + status)
        + "."
        + (change.reason == null ? "" : " Reason: " + text(change.reason));
  }

  /** The answer to a resize or a revert. */
  public static String outcome(ChangeJson.Outcome change) {
    StringBuilder out = new StringBuilder();
    if (change.id != null) {
      out.append(sentence(change)).append('\n');
    } else if (Boolean.TRUE.equals(change.dryRun)) {
      out.append("Dry run, nothing changed. ").append(text(change.pool)).append(": ");
      out.append(differences(change)).append(".\n");
    }
    for (String warning : change.warnings) {
      out.append("Warning: ").append(text(warning)).append('\n');
    }
    return out.toString();
  }

  public static String log(ChangeJson.Listing document) {
    if (document.changes.isEmpty()) {
      return "No setting has changed.\n";
    }
    Table table = new Table(">ID", "TIME", "POOL", "BY", "CHANGE", "STATUS", "REASON");
    for (ChangeJson change : document.changes) {
      table.row(
          change.id,
          change.time,
          change.pool,
          author(change),
          differences(change),
          status(change),
          Objects.toString(change.reason, ""));
    }
    long dropped = orZero(document.dropped);
    return table + (dropped == 0 ? "" : Figures.counted(dropped, "older change") + " not kept.\n");
  }

  /** Such as "core 2 -> 8, max 2 -> 8". */
  public static String differences(ChangeJson change) {
    StringJoiner all = new StringJoiner(", ").setEmptyValue("the same settings");
    SettingsJson before = change.before;
    SettingsJson after = change.after;
    add(all, "core", before.core, after.core, Figures::limit);
    add(all, "max", before.max, after.max, Figures::limit);
    add(all, "queue", before.queueCapacity, after.queueCapacity, Figures::limit);
    add(all, "keep-alive", before.keepAliveMillis, after.keepAliveMillis, Figures::duration);
    add(all, "core-timeout", before.allowCoreTimeout, after.allowCoreTimeout, Table::text);
    add(all, "rejection", before.rejection, after.rejection, Table::text);
    return all.toString();
  }

  private static <T> void add(
      StringJoiner all,
      String label,
      @Nullable T from,
      @Nullable T to,
      Function<@Nullable T, String> spelled) {
    if (!Objects.equals(from, to)) {
      all.add(label + " " + spelled.apply(from) + " -> " + spelled.apply(to));
    }
  }

  private static String author(ChangeJson change) {
    String operator = text(change.operator);
    String source = text(change.source);
    return operator.equals(source) ? source : operator + " (" + source + ")";
  }

  private static String status(ChangeJson change) {
    StringJoiner status = new StringJoiner(", ");
    if (change.undoes != null) {
      status.add("undoes " + change.undoes);
    }
    if (change.undoneBy != null) {
      status.add("undone by " + change.undoneBy);
    } else if (change.expires != null) {
      status.add("until " + text(change.expires));
    }
    return status.toString();
  }
}
