package demo.suites;

import java.util.concurrent.ExecutionException;
import org.junit.BeforeClass;
import org.junit.Test;
import org.junit.experimental.ParallelComputer;
import org.junit.runner.JUnitCore;

/** A green suite whose tests run in parallel. */
public class Junit4Suite {
  @BeforeClass
  public static void warmUp() {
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

  @Test(timeout = 60_000)
  public void hasTimeout() {
    Receipts.print();
  }

  public static void main(String[] args) {
    System.exit(
        JUnitCore.runClasses(ParallelComputer.methods(), Junit4Suite.class).getFailureCount());
  }
}
