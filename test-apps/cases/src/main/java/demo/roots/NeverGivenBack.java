package demo.roots;

import com.zaxxer.hikari.HikariDataSource;
import demo.Pools;
import demo.Traffic;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** What requests need has been taken, and is given back or not. */
public final class NeverGivenBack {
  private final Lock lock = new ReentrantLock();
  private final String name;
  private final boolean givesBack;

  public NeverGivenBack(String name, boolean givesBack) {
    this.name = name;
    this.givesBack = givesBack;
  }

  public void lockByAnotherPool() throws InterruptedException, ExecutionException {
    Pools.fixed(name + "-import", 1).submit(this::importPrices).get();
    Traffic.serve(name, 2, this::readPrice);
  }

  public void lockByAThreadThatEnds() throws InterruptedException {
    Thread importer = new Thread(this::importPrices, name + "-import");
    importer.start();
    importer.join();
    Traffic.serve(name, 2, this::readPrice);
  }

  @SuppressWarnings("LockNotBeforeTry") // That is the fault.
  private void importPrices() {
    lock.lock();
    if (givesBack) {
      lock.unlock();
    }
  }

  private boolean readPrice() {
    lock.lock();
    try {
      return true;
    } finally {
      lock.unlock();
    }
  }

  public void connections() {
    HikariDataSource database = new HikariDataSource();
    database.setJdbcUrl("jdbc:h2:mem:" + name);
    database.setMaximumPoolSize(3);
    database.setConnectionTimeout(600_000);
    Traffic.serve(name, 4, () -> loadOrder(database));
  }

  private boolean loadOrder(HikariDataSource database) throws SQLException {
    Connection connection = database.getConnection();
    if (givesBack) {
      connection.close();
    }
    return true;
  }

  /** A callback that is lost. */
  public void answers() {
    Traffic.serve(name, 2, this::awaitAnswer);
  }

  private String awaitAnswer() {
    CompletableFuture<String> answer = new CompletableFuture<>();
    if (givesBack) {
      answer.complete("yes");
    }
    return answer.join();
  }
}
