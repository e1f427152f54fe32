package demo.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.Callable;

/**
 * A service that a server's code calls with no timeout. It is down once a line has come on stdin.
 */
final class Inventory {
  private final ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private volatile boolean down;

  Inventory() throws IOException {}

  void lookUp() {
    if (down) {
      try (Socket socket = new Socket(silent.getInetAddress(), silent.getLocalPort())) {
        System.out.println("hanging");
        down = socket.getInputStream().read() < 0;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Takes this step ten times a second until stdin ends, and then ends the JVM. */
  void underLoad(Callable<?> step) throws IOException {
    Thread load =
        new Thread(
            () -> {
              try {
                while (true) {
                  step.call();
                  Thread.sleep(100);
                }
              } catch (Exception e) {
                throw new IllegalStateException(e);
              }
            },
            "load");
    load.start();
    System.out.println("ready");
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    while (input.readLine() != null) {
      down = true;
    }
    Runtime.getRuntime().halt(0);
  }
}
