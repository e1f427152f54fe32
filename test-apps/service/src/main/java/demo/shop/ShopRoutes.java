package demo.shop;

import org.springframework.core.task.TaskRejectedException;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** What customers call. */
@RestController
class ShopRoutes {
  private final OrderService orders;
  private final AuditLog audit;
  private final JdbcClient database;

  ShopRoutes(OrderService orders, AuditLog audit, JdbcClient database) {
    this.orders = orders;
    this.audit = audit;
    this.database = database;
  }

  @PostMapping("/orders")
  @ResponseStatus(HttpStatus.ACCEPTED)
  String placeOrder() {
    return "order " + orders.place(SignInFilter.currentUser()).id() + "\n";
  }

  /** A query and a task with no pause in either, so it can be driven as fast as the CPU allows. */
  @GetMapping("/products/{id}")
  ResponseEntity<String> product(@PathVariable long id) {
    audit.recordView(id);
    return ResponseEntity.of(
        database
            .sql("select name from products where id = ?")
            .param(id)
            .query(String.class)
            .optional());
  }

  @ExceptionHandler(TaskRejectedException.class)
  @ResponseStatus(HttpStatus.SERVICE_UNAVAILABLE)
  String tooBusy() {
    return "too busy\n";
  }
}
