package io.poolscope.output.text;

import static io.poolscope.output.text.Figures.counted;
import static io.poolscope.output.text.Figures.duration;
import static io.poolscope.output.text.Figures.limit;
import static io.poolscope.output.text.Figures.rate;
import static io.poolscope.output.text.Figures.text;

import io.poolscope.output.json.Fields;
import io.poolscope.output.text.Screen.Style;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pools for top: worst first, and with as many columns as fit. */
final class TopTable {
  private static final int METER_CELLS = 10;
  private static final int NAME_CELLS = 24;

  private final List<Fields> alarms;
  private final List<Column> columns = new ArrayList<>();

  private static final class Column {
    final String heading;

    /** Where there is no room, the column with the highest rank goes first. */
    final int rank;

    final Function<Fields, String> cell;

    Column(String heading, int rank, Function<Fields, String> cell) {
      this.heading = heading;
      this.rank = rank;
      this.cell = cell;
    }
  }

  /** The alarms come worst first. */
  TopTable(List<Fields> alarms) {
    this.alarms = alarms;
    add("", 6, pool -> meter(pool.object("threads").number("activity")));
    add(
        ">BUSY",
        0,
        pool ->
            within(
                pool.object("threads").number("active"), pool.object("threads").number("ceiling")));
    add(
        ">QUEUE",
        0,
        pool ->
            within(
                pool.object("queue").number("size"),
                pool.object("settings").number("queueCapacity")));
    add(">IN/S", 1, pool -> rate(pool.object("perSecond").number("submitted")));
    add(">OUT/S", 1, pool -> rate(pool.object("perSecond").number("completed")));
    add(">WAIT P95", 2, pool -> duration(pool.object("queueWait").number("p95Millis")));
    add(">RUN P95", 3, pool -> duration(pool.object("runTime").number("p95Millis")));
    add(">COMPLETED", 7, pool -> text(pool.object("tasks").number("completed")));
    add(">FAILED", 4, pool -> text(pool.object("tasks").number("failed")));
    add(">REJECTED", 5, pool -> text(pool.object("tasks").number("rejected")));
  }

  private void add(String heading, int rank, Function<Fields, String> cell) {
    columns.add(new Column(heading, rank, cell));
  }

  void draw(List<Fields> all, Screen screen) {
    List<Fields> pools = new ArrayList<>(all);
    pools.removeIf(pool -> alarm(pool) == null && isDormant(pool));
    int dormant = all.size() - pools.size();
    pools.sort(worstFirst());
    int room = Math.max(1, screen.rowsLeft() - 1);
    boolean needsFooter = dormant > 0 || pools.size() > room;
    List<Fields> shown = pools.subList(0, Math.min(pools.size(), needsFooter ? room - 1 : room));
    String[] lines = fitted(shown, screen.columns);
    screen.line(Style.HEADING, lines[0]);
    for (int row = 0; row < shown.size(); row++) {
      Fields alarm = alarm(shown.get(row));
      screen.line(alarm == null ? Style.PLAIN : TopText.style(alarm), lines[row + 1]);
    }
    List<String> hidden = new ArrayList<>();
    if (shown.size() < pools.size()) {
      hidden.add(counted(pools.size() - shown.size(), "more pool"));
    }
    if (dormant > 0) {
      hidden.add(counted(dormant, "unused or short-lived pool"));
    }
    if (needsFooter) {
      screen.line(Style.FAINT, "   and " + String.join(", and ", hidden));
    }
  }

  /** Long names are cut first, and then columns go. */
  private String[] fitted(List<Fields> pools, int width) {
    String[] lines = lines(pools, width);
    int longest =
        pools.stream().mapToInt(pool -> Table.width(text(pool.text("name")))).max().orElse(0);
    int nameCells = Math.max(NAME_CELLS, longest - (Table.width(lines[0]) - width));
    while (true) {
      lines = lines(pools, nameCells);
      Column least = Collections.max(columns, Comparator.comparingInt(column -> column.rank));
      if (Table.width(lines[0]) <= width || least.rank == 0) {
        return lines;
      }
      columns.remove(least);
    }
  }

  private String[] lines(List<Fields> pools, int nameCells) {
    Stream<String> headings = columns.stream().map(column -> column.heading);
    Table table = new Table(Stream.concat(Stream.of("   POOL"), headings).toArray(String[]::new));
    for (Fields pool : pools) {
      String name = mark(alarm(pool)) + Screen.clipped(text(pool.text("name")), nameCells);
      Stream<String> cells = columns.stream().map(column -> column.cell.apply(pool));
      table.row(Stream.concat(Stream.of(name), cells).toArray());
    }
    return table.toString().split("\n", -1);
  }

  private static String mark(@Nullable Fields alarm) {
    if (alarm == null) {
      return "   ";
    }
    return TopText.style(alarm) == Style.WARNING ? "!  " : "!! ";
  }

  /** Figures count by their order of magnitude, so that healthy rows keep their places. */
  private Comparator<Fields> worstFirst() {
    return Comparator.comparingInt(this::rankOfAlarm)
        .thenComparingInt(pool -> -magnitude(pool.object("queueWait").count("p95Millis") / 10))
        .thenComparingInt(pool -> -magnitude(pool.object("tasks").count("submitted")))
        .thenComparing(pool -> text(pool.text("name")));
  }

  private int rankOfAlarm(Fields pool) {
    int rank = 0;
    while (rank < alarms.size() && !TopText.concerns(alarms.get(rank), pool.text("name"))) {
      rank++;
    }
    return rank;
  }

  private @Nullable Fields alarm(Fields pool) {
    int rank = rankOfAlarm(pool);
    return rank < alarms.size() ? alarms.get(rank) : null;
  }

  private static int magnitude(long value) {
    return Long.toString(value).length();
  }

  private static boolean isDormant(Fields pool) {
    return "TERMINATED".equals(pool.text("state")) || StatsText.isUnused(pool);
  }

  private static String within(@Nullable Number value, @Nullable Number bound) {
    return text(value) + "/" + limit(bound).replace("unbounded", "inf");
  }

  // In ASCII, as block characters take two cells in East Asian terminals.
  private static String meter(@Nullable Number share) {
    if (share == null) {
      return "";
    }
    StringBuilder bar = new StringBuilder("[");
    for (int cell = 0; cell < METER_CELLS; cell++) {
      bar.append(cell < share.doubleValue() * METER_CELLS ? '|' : ' ');
    }
    return bar.append(']').toString();
  }
}
