package io.poolscope.pool;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThreadGroupNamesTest {
  /** A word counts if it stands in the code of the thread, as the name of this class does. */
  private static final class Transport implements Runnable {
    @Override
    public void run() {}
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      DefaultDispatcher-worker-12              | DefaultDispatcher-worker
      Container#0-3-C-1                        | Container-C
      log4j2-TF-1-AsyncLogger                  | log4j2-TF-AsyncLogger
      s3-transfer-4                            | s3-transfer
      XNIO-1 task-2                            | XNIO-task
      [0x4f8161f4 0x291dfc8c] WebServer        | WebServer
      SyncThread:0                             | SyncThread
      Broker Transport: tcp:///10.0.0.7:5@616  | Broker-Transport
      Broker Transport for alice smith         | Broker-Transport
      worker-3 GET /login?password=hunter      | worker
      GET /login?password=hunter               | Transport
      alice@example.org                        | Transport
      Thread-17                                | Transport
      ''                                       | Transport
      """)
  void keepsWhatTheCodeWroteAndDropsCountersAndARequestsText(String thread, String group) {
    assertThat(ThreadGroupNames.of(new Thread(new Transport(), thread))).isEqualTo(group);
  }
}
