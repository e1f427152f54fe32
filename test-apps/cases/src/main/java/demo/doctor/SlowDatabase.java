package demo.doctor;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import demo.Pools;
import demo.Traffic;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.ExecutorService;
import javax.sql.DataSource;

/** Slow queries on PostgreSQL through HikariCP, with too few connections or with enough. */
public final class SlowDatabase {
  private final String url;

  public SlowDatabase(String url) {
    this.url = url;
  }

  public void load(String name, int threads, int connections) {
    HikariConfig config = new HikariConfig();
    config.setJdbcUrl(url);
    config.setMaximumPoolSize(connections);
    DataSource source = new HikariDataSource(config);
    ExecutorService pool = Pools.fixed(name, threads);
    Traffic.every(50, () -> pool.submit(() -> saveOrder(source)));
  }

  /** Reports hold every connection, and the checkouts of another pool wait for one. */
  public void besideReports(String name, String reportSeconds) {
    HikariDataSource source = new HikariDataSource();
    source.setJdbcUrl(url);
    source.setMaximumPoolSize(2);
    ExecutorService reports = Pools.fixed(name + "-reports", 8);
    Traffic.every(1000, () -> reports.submit(() -> monthlyReport(source, reportSeconds)));
    Traffic.serve(name, 2, () -> checkOut(source));
  }

  private static boolean monthlyReport(DataSource source, String seconds) throws SQLException {
    return execute(source, "select pg_sleep(" + seconds + ")");
  }

  private static boolean checkOut(DataSource source) throws SQLException {
    return execute(source, "select 1");
  }

  private static boolean execute(DataSource source, String sql) throws SQLException {
    try (Connection connection = source.getConnection();
        Statement statement = connection.createStatement()) {
      return statement.execute(sql);
    }
  }

  private static boolean saveOrder(DataSource source) throws SQLException {
    try (Connection connection = source.getConnection();
        Statement statement = connection.createStatement()) {
      return statement.execute("select pg_sleep(0.3)");
    }
  }
}
