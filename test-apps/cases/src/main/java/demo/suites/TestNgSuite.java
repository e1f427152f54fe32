package demo.suites;

import java.util.concurrent.ExecutionException;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.Test;

/** A green suite whose tests run in parallel. */
public class TestNgSuite {
  @BeforeClass
  public void warmUp() {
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

  @Test(timeOut = 60_000)
  public void hasTimeout() {
    Receipts.print();
  }
}
