package demo.frameworks;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Spring MVC with a virtual thread for each request, and five database connections. */
@SpringBootConfiguration(proxyBeanMethods = false)
@EnableAutoConfiguration
@RestController
public class VirtualShop {
  private final Warehouse warehouse = new Warehouse();
  private final DataSource database;

  VirtualShop(DataSource database) throws IOException {
    this.database = database;
  }

  public static void main(String[] args) {
    Services.start(
        new SpringApplicationBuilder(VirtualShop.class)
            .properties(
                "spring.threads.virtual.enabled=true",
                "spring.datasource.hikari.maximum-pool-size=5"));
  }

  @GetMapping("/orders")
  String orders(int millis) throws IOException, SQLException {
    try (Connection connection = database.getConnection()) {
      return connection.getCatalog() + warehouse.ask(millis);
    }
  }

  @GetMapping("/cart")
  String cart(int millis) throws IOException {
    return checkOut(new Object(), millis);
  }

  private String checkOut(Object cart, int millis) throws IOException {
    synchronized (cart) {
      return reserve(millis);
    }
  }

  private String reserve(int millis) throws IOException {
    return warehouse.ask(millis);
  }
}
