package demo.doctor;

import demo.Pools;
import demo.Traffic;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;

/** Main ends and leaves a pool: by mistake, or with "server" beside a thread that accepts. */
public final class OutlivesMain {
  private OutlivesMain() {}

  public static void main(String[] args) throws IOException {
    Pools.fixed("leftover", 1).execute(() -> {});
    if (args.length > 0) {
      ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
      new Thread(() -> Traffic.unchecked(server::accept), "acceptor").start();
    }
    System.out.println("ready");
  }
}
