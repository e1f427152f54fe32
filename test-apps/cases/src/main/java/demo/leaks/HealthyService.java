package demo.leaks;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.zaxxer.hikari.HikariDataSource;
import demo.Pools;
import demo.Waits;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadPoolExecutor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** A well-behaved service on Logback, Jackson and HikariCP, each of which keeps ThreadLocals. */
public final class HealthyService {
  private static final Logger LOG = LoggerFactory.getLogger(HealthyService.class);

  private final ObjectMapper json = new ObjectMapper();
  private final HikariDataSource database = new HikariDataSource();
  private final ThreadPoolExecutor pool;

  public HealthyService(String name) {
    pool = Pools.fixed(name, 4);
    database.setJdbcUrl("jdbc:h2:mem:" + name);
    database.setMaximumPoolSize(4);
  }

  /** Returns how many orders were answered, with a receipt or with an apology. */
  public int serve(int orders) {
    int answered = 0;
    for (int first = 0; first < orders; first += 3) {
      List<CompletableFuture<String>> replies = new ArrayList<>();
      for (int order = first; order < Math.min(orders, first + 3); order++) {
        String request = "{\"order\": " + order + (order % 50 == 49 ? "" : "}");
        replies.add(
            CompletableFuture.supplyAsync(() -> answer(request), pool)
                .exceptionally(failure -> "sorry"));
      }
      answered +=
          (int)
              replies.stream()
                  .map(CompletableFuture::join)
                  .filter(reply -> !reply.isEmpty())
                  .count();
      Waits.sleep(10);
    }
    return answered;
  }

  private String answer(String request) {
    MDC.put("request", UUID.randomUUID().toString());
    try (Connection connection = database.getConnection();
        PreparedStatement query = connection.prepareStatement("select cast(? as int) * 2")) {
      query.setInt(1, json.readTree(request).get("order").asInt());
      try (ResultSet price = query.executeQuery()) {
        price.next();
        LOG.info("Priced an order at {}", price.getInt(1));
        return json.writeValueAsString(Collections.singletonMap("price", price.getInt(1)));
      }
    } catch (IOException | SQLException e) {
      LOG.warn("Refused an order: {}", e.getClass().getName());
      throw new IllegalArgumentException(e);
    } finally {
      MDC.remove("request");
    }
  }
}
