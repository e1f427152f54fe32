package demo.kinds;

import static java.nio.charset.StandardCharsets.UTF_8;

import demo.Peer;
import demo.Traffic;
import io.undertow.Undertow;
import io.undertow.server.HttpServerExchange;
import io.undertow.server.handlers.BlockingHandler;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;

/** Undertow with 16 workers and 20 requests a second, each of which calls another service. */
public final class UndertowServer {
  private final Peer peer = new Peer();
  private final int callMillis;

  public UndertowServer(int callMillis) throws IOException {
    this.callMillis = callMillis;
    Undertow server =
        Undertow.builder()
            .addHttpListener(0, "127.0.0.1", new BlockingHandler(this::serve))
            .setIoThreads(1)
            .setWorkerThreads(16)
            .build();
    server.start();
    int port = ((InetSocketAddress) server.getListenerInfo().get(0).getAddress()).getPort();
    Traffic.every(50, () -> Traffic.unchecked(() -> request(port)));
  }

  private void serve(HttpServerExchange exchange) {
    exchange.getResponseSender().send("stock " + peer.ask(callMillis));
  }

  /** It does not wait for the answer. */
  private static Socket request(int port) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.getOutputStream().write("GET / HTTP/1.0\r\n\r\n".getBytes(UTF_8));
      return socket;
    }
  }
}
