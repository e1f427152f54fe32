package demo.libraries;

import com.baomidou.mybatisplus.core.MybatisConfiguration;
import com.baomidou.mybatisplus.core.MybatisSqlSessionFactoryBuilder;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import com.github.pagehelper.PageHelper;
import com.github.pagehelper.PageInterceptor;
import demo.Traffic;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.datasource.pooled.PooledDataSource;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.ibatis.transaction.jdbc.JdbcTransactionFactory;

/** Queries through MyBatis-Plus and PageHelper. */
public final class Mappers {
  private final String name;
  private final SqlSessionFactory sessions;

  /** A row of the table of this name. */
  public static final class Invoice {
    public long id;
  }

  /** MyBatis makes the proxy. */
  public interface Invoices extends BaseMapper<Invoice> {
    @Select("select 1")
    List<Integer> numbers();
  }

  public Mappers(String name, String driver, String url) {
    this.name = name;
    MybatisConfiguration configuration =
        new MybatisConfiguration(
            new Environment(
                name,
                new JdbcTransactionFactory(),
                new PooledDataSource(driver, url, new Properties())));
    PageInterceptor pages = new PageInterceptor();
    pages.setProperties(new Properties());
    configuration.addInterceptor(pages);
    configuration.addMapper(Invoices.class);
    sessions = new MybatisSqlSessionFactoryBuilder().build(configuration);
  }

  /** On PostgreSQL. */
  public void query(String seconds) throws SQLException {
    try (SqlSession session = sessions.openSession(true);
        Statement statement = session.getConnection().createStatement()) {
      statement.execute(
          "create view invoice as select 1::bigint as id from pg_sleep(" + seconds + ")");
    }
    findInvoice();
    Traffic.serve(name, 3, this::findInvoice);
  }

  private Invoice findInvoice() {
    try (SqlSession session = sessions.openSession(true)) {
      return session.getMapper(Invoices.class).selectById(1);
    }
  }

  public void page(boolean returnsEarly) {
    AtomicInteger requests = new AtomicInteger();
    listInvoices(false);
    Traffic.serve(
        name, 2, () -> listInvoices(returnsEarly && requests.incrementAndGet() % 25 == 0));
  }

  private List<Integer> listInvoices(boolean isEmptySearch) {
    PageHelper.startPage(1, 10, false);
    if (isEmptySearch) {
      return List.of();
    }
    try (SqlSession session = sessions.openSession(true)) {
      return session.getMapper(Invoices.class).numbers();
    }
  }
}
