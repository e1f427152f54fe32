package demo.frameworks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.ArrayDeque;
import java.util.Deque;

/** A remote service that never answers, so that a call of it takes as long as its timeout. */
final class Warehouse {
  private final ServerSocket silent = new ServerSocket(0, 1000, InetAddress.getLoopbackAddress());

  Warehouse() throws IOException {
    Thread acceptor = new Thread(this::accept, "warehouse");
    acceptor.setDaemon(true);
    acceptor.start();
  }

  /** Callers hang up first, so it need keep only the latest open. */
  private void accept() {
    Deque<Socket> open = new ArrayDeque<>();
    try {
      while (true) {
        open.add(silent.accept());
        if (open.size() > 500) {
          open.remove().close();
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String ask(int millis) throws IOException {
    try (Socket socket = new Socket(silent.getInetAddress(), silent.getLocalPort())) {
      socket.setSoTimeout(millis);
      return "answer " + socket.getInputStream().read();
    } catch (SocketTimeoutException expected) {
      return "no answer";
    }
  }
}
