package demo.stress;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import demo.Driver;
import demo.Gate;
import demo.Pools;
import demo.Waits;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.file.Paths;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.ThreadPoolExecutor;

/** Takes every file descriptor for a while. */
public final class DescriptorShortage {
  /** Does so from its first moment, with a pool at work, and then runs the driver. */
  public static void main(String[] args) throws IOException {
    new DescriptorShortage().holdAll(Long.parseLong(args[0]));
    Driver.main(args);
  }

  /** The pool "starved" has one long task and a backlog meanwhile, and completes three tasks. */
  public void holdAll(long millis) throws IOException {
    ThreadPoolExecutor pool = Pools.fixed("starved", 1);
    Gate gate = Gate.holding(pool, 1);
    pool.execute(() -> {});
    pool.execute(() -> {});
    // Loading that class takes a descriptor too.
    Waits.sleep(1);
    List<InputStream> held = new ArrayList<>();
    long end = System.nanoTime() + MILLISECONDS.toNanos(millis);
    System.out.println("taking");
    while (System.nanoTime() < end) {
      try {
        held.add(new FileInputStream("/dev/null"));
      } catch (FileNotFoundException noneLeft) {
        Waits.sleep(1);
      }
    }
    for (InputStream each : held) {
      each.close();
    }
    gate.open();
    Waits.untilCompleted(pool, 3);
  }

  /** Each of these opens a file when it is first used, and is broken for good if that fails. */
  public int useTheJdk() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        FileChannel channel = FileChannel.open(Paths.get("/dev/null"))) {
      return Arrays.asList(
              ManagementFactory.getThreadMXBean().getThreadCount(),
              ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage(),
              ZonedDateTime.now(ZoneId.of("Europe/Paris")),
              TimeZone.getTimeZone("Asia/Tokyo"),
              String.format("%,.2f", 1234.5),
              UUID.randomUUID(),
              socket.getLocalPort(),
              channel.size())
          .size();
    }
  }
}
