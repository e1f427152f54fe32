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

  private static boolean saveOrder(DataSource source) throws SQLException {
    try (Connection connection = source.getConnection();
        Statement statement = connection.createStatement()) {
      return statement.execute("select pg_sleep(0.3)");
    }
  }
}
