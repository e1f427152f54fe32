package demo;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Timer;
import java.util.TimerTask;

/** Another service, over a bare socket. It answers after the time that each caller names. */
public final class Peer {
  public static final int NEVER = Integer.MAX_VALUE;

  private final ServerSocket server = new ServerSocket(0, 500, InetAddress.getLoopbackAddress());
  private final Timer answers = new Timer("peer-answers", true);

  public Peer() throws IOException {
    Traffic.every(0, "peer-acceptor", () -> Traffic.unchecked(this::accept));
  }

  private Socket accept() throws IOException {
    Socket caller = server.accept();
    TimerTask answer =
        new TimerTask() {
          @Override
          public void run() {
            Traffic.unchecked(
                () -> {
                  caller.close();
                  return caller;
                });
          }
        };
    answers.schedule(answer, new DataInputStream(caller.getInputStream()).readInt());
    return caller;
  }

  public int port() {
    return server.getLocalPort();
  }

  public int ask(int millis) {
    try (Socket socket = new Socket(server.getInetAddress(), server.getLocalPort())) {
      socket.getOutputStream().write(ByteBuffer.allocate(4).putInt(millis).array());
      return socket.getInputStream().read();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
