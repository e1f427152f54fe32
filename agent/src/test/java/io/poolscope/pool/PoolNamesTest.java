package io.poolscope.pool;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.model.PoolOrigin;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoolNamesTest {
  private static final StackTraceElement CREATOR =
      new StackTraceElement("com.acme.OrderService", "<init>", "OrderService.java", 21);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      collect-worker-7 | collect-worker
      collect-worker-81726354412 | collect-worker
      HikariPool-1:housekeeper | HikariPool-1-housekeeper
      http-nio-8080-exec-12 | http-nio-8080-exec
      nioEventLoopGroup-2-1 | nioEventLoopGroup
      BuilderThread 0 | BuilderThread
      elasticsearch[node][search][T#3] | elasticsearch-node-search-T
      sync-3f2504e0-4f89-41d3-9a0c-0305e82c3301-1 | sync
      Client@5e9f23b4-reader | Client-reader
      qtp1834188994-17 | qtp
          Camel (camel) thread #18 - Threads | Camel-camel-thread-Threads
          Thread-3 (ActiveMQ-server-ServerImpl$6@5e9f23b4) | Thread-ActiveMQ-server-ServerImpl
          sys-#45%node% | sys-node
          DubboServerHandler-10.0.0.5:20880-thread-3 | DubboServerHandler-thread
          Process[pid=28605] waiter | Process-pid-waiter
          shard-3-thread-1  | shard-3-thread
          s3-upload | s3-upload
      订单处理-3 | 订单处理
      a/b <i>"x"~2-y | a-b-i-x-2-y
      pool-3-thread-1 | OrderService.init
      Thread-9 | OrderService.init
      42 | OrderService.init
      """)
  void dropsThePartOfAThreadNameThatVaries(String thread, String pool) {
    PoolOrigin origin = PoolNames.originOf(null, thread, null, CREATOR);
    assertThat(origin.name).isEqualTo(pool);
    assertThat(origin.stable).isTrue();
    assertThat(origin.createdBy).isEqualTo("com.acme.OrderService.<init>(OrderService.java:21)");
  }

  @Test
  void prefersTheBeanName() {
    assertThat(PoolNames.originOf("mailExecutor", "mail-1", null, CREATOR).name)
        .isEqualTo("mailExecutor");
  }

  @Test
  void callsADefaultPoolOfUnknownOriginByItsNumber() {
    PoolOrigin origin = PoolNames.originOf(null, "pool-3-thread-2", null, null);
    assertThat(origin.name).isEqualTo("pool-3");
    assertThat(origin.stable).isFalse();
  }

  @Test
  void joinsOnlyPoolsOfOneNameAndOneKnownPlace() {
    assertThat(PoolNames.originOf(null, "a-1", null, CREATOR))
        .isEqualTo(PoolNames.originOf(null, "a-2", null, CREATOR));
    assertThat(PoolNames.originOf(null, "a-1", null, null))
        .isNotEqualTo(PoolNames.originOf(null, "a-2", null, null));
  }

  @Test
  void aThreadThatItsTaskHasRenamedDoesNotNameThePool() {
    assertThat(typical("web-16-acceptor-0@5e9f23b4", "web-17", "web-18"))
        .startsWith("web-1")
        .hasSize(6);
    assertThat(typical("job", "exporter-1", "exporter-2")).startsWith("exporter-");
    assertThat(typical("mail-1 sending order 7", "mail-2")).isEqualTo("mail-2");
    assertThat(typical()).isNull();
  }

  private static String typical(String... names) {
    return PoolNames.typicalName(List.of(names));
  }
}
