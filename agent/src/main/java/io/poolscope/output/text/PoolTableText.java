package io.poolscope.output.text;

import static io.poolscope.model.Figures.counted;
import static io.poolscope.model.Figures.duration;
import static io.poolscope.model.Figures.limit;
import static io.poolscope.model.Figures.number;
import static io.poolscope.model.Figures.orZero;
import static io.poolscope.output.text.Table.text;

import io.poolscope.output.json.PoolJson;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;

/** The table of pools: whole for stats, and with as many columns as fit for top. */
final class PoolTableText {
  private static final int METER_CELLS = 10;
  private static final int NAME_CELLS = 24;

  private static final List<Column> FIGURES =
      Arrays.asList(
          new Column(
              ">BUSY", 0, pool -> text(pool.threads.atWork()) + "/" + limit(pool.threads.ceiling)),
          new Column(
              ">QUEUE",
              0,
              pool -> text(pool.queue.size) + "/" + limit(pool.settings.queueCapacity)),
          new Column(">IN/S", 1, pool -> number(pool.perSecond.submitted)),
          new Column(">OUT/S", 1, pool -> number(pool.perSecond.completed)),
          new Column(">WAIT P95", 2, pool -> duration(pool.queueWait.p95Millis)),
          new Column(">RUN P95", 3, pool -> duration(pool.runTime.p95Millis)),
          new Column(">COMPLETED", 7, pool -> number(pool.tasks.completed)),
          new Column(">FAILED", 4, pool -> number(pool.tasks.failed)),
          new Column(">REJECTED", 5, pool -> number(pool.tasks.rejected)));

  private static final class Column {
    final String heading;

    /** Where there is no room, the column with the highest rank goes first. */
    final int rank;

    final Function<PoolJson, String> cell;

    Column(String heading, int rank, Function<PoolJson, String> cell) {
      this.heading = heading;
      this.rank = rank;
      this.cell = cell;
    }
  }

  private PoolTableText() {}

  static String whole(List<PoolJson> pools) {
    List<Column> columns = new ArrayList<>(FIGURES);
    columns.add(0, new Column("POOL", 0, pool -> text(pool.name)));
    columns.add(new Column("", 0, PoolTableText::remarks));
    return table(columns, pools);
  }

  /** The heading and a line for each pool. Long names are cut first, and then columns go. */
  static String[] fitted(List<PoolJson> pools, Function<PoolJson, String> mark, int width) {
    List<Column> columns = new ArrayList<>();
    columns.add(names(mark, width));
    columns.add(new Column("", 6, pool -> meter(pool.threads)));
    for (Column full : FIGURES) {
      columns.add(
          new Column(
              full.heading,
              full.rank,
              full.cell.andThen(cell -> cell.replace("unbounded", "inf"))));
    }
    int excess = Table.width(table(columns, pools).split("\n", -1)[0]) - width;
    int longest = pools.stream().mapToInt(pool -> Table.width(text(pool.name))).max().orElse(0);
    columns.set(0, names(mark, Math.max(NAME_CELLS, longest - excess)));
    while (true) {
      String[] lines = table(columns, pools).split("\n", -1);
      Column least = Collections.max(columns, Comparator.comparingInt(column -> column.rank));
      if (Table.width(lines[0]) <= width || least.rank == 0) {
        return lines;
      }
      columns.remove(least);
    }
  }

  private static Column names(Function<PoolJson, String> mark, int cells) {
    return new Column(
        "   POOL", 0, pool -> mark.apply(pool) + Screen.clipped(text(pool.name), cells));
  }

  private static String table(List<Column> columns, List<PoolJson> pools) {
    Table table = new Table(columns.stream().map(column -> column.heading).toArray(String[]::new));
    for (PoolJson pool : pools) {
      table.row(columns.stream().map(column -> column.cell.apply(pool)).toArray());
    }
    return table.toString();
  }

  private static String remarks(PoolJson pool) {
    StringJoiner remarks = new StringJoiner(", ");
    if (!"RUNNING".equals(pool.state)) {
      remarks.add(text(pool.state).toLowerCase(Locale.ROOT));
    }
    if (orZero(pool.instances) > 1) {
      remarks.add(counted(pool.instances, "instance"));
    }
    if (pool.queue.due != null && pool.queue.due < orZero(pool.queue.size)) {
      remarks.add(pool.queue.due + " due");
    }
    if (orZero(pool.threads.awaitingWork) > 0) {
      remarks.add(pool.threads.awaitingWork + " waiting for work");
    }
    if (orZero(pool.threads.blocked) > 0) {
      remarks.add(pool.threads.blocked + " " + PoolText.blocked(pool));
    }
    return remarks.toString();
  }

  // In ASCII, as block characters take two cells in East Asian terminals.
  private static String meter(PoolJson.Threads threads) {
    if (threads.activity == null) {
      return "";
    }
    double share =
        threads.activity * orZero(threads.atWork()) / Math.max(1, orZero(threads.active));
    StringBuilder bar = new StringBuilder("[");
    for (int cell = 0; cell < METER_CELLS; cell++) {
      bar.append(cell < share * METER_CELLS ? '|' : ' ');
    }
    return bar.append(']').toString();
  }
}
