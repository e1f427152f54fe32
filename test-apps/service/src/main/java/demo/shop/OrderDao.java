package demo.shop;

import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Repository;

@Repository
class OrderDao {
  private static final String INSERT = "insert into orders (id, customer) select :id, :customer";
  private static final String SLOW_INSERT = INSERT + " where take_millis(400) is null";

  private final JdbcClient database;
  private final Faults faults;

  OrderDao(JdbcClient database, Faults faults) {
    this.database = database;
    this.faults = faults;
  }

  @Async("orderExecutor")
  public void save(Order order) {
    String sql = faults.isOn(Fault.EXHAUSTED_CONNECTIONS) ? SLOW_INSERT : INSERT;
    database.sql(sql).paramSource(order).update();
  }

  @Scheduled(fixedDelay = 5000)
  public void purgeOldOrders() {
    database
        .sql("delete from orders where placed < dateadd(minute, -1, current_timestamp)")
        .update();
  }
}
