package demo.suites;

import java.util.concurrent.ExecutionException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A green suite whose tests run in parallel. */
public class JupiterSuite {
  @BeforeAll
  static void warmUp() {
    Receipts.warmUp();
  }

  @Test
  public void swallows() throws InterruptedException {
    Receipts.overlap();
    Receipts.send("lost");
  }

  @Test
  public void reads() throws InterruptedException {
    Receipts.overlap();
    Receipts.sendAndRead();
  }

  @Test
  public void handsOn() throws InterruptedException, ExecutionException {
    Receipts.archiveThroughMail();
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  public void hasTimeout() {
    Receipts.print();
  }
}
