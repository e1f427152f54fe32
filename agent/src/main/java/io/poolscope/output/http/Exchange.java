package io.poolscope.output.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpServerConnection;
import org.apache.hc.core5.http.impl.io.HttpService;
import org.apache.hc.core5.http.impl.io.SocketHolder;
import org.apache.hc.core5.http.io.HttpServerRequestHandler;
import org.apache.hc.core5.http.io.entity.EntityTemplate;
import org.apache.hc.core5.http.io.support.BasicHttpServerExpectationDecorator;
import org.apache.hc.core5.http.message.BasicClassicHttpResponse;
import org.apache.hc.core5.http.protocol.DefaultHttpProcessor;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.apache.hc.core5.http.protocol.ResponseContent;

/** One request and its answer on a connection, by way of HttpCore. */
final class Exchange extends HttpService {
  // Cookies of other servers on localhost come along with a browser's request.
  private static final Http1Config LIMITS =
      Http1Config.custom().setMaxLineLength(16 * 1024).setMaxHeaderCount(64).build();

  private final Connection connection;

  private Exchange(Connection connection, HttpServerRequestHandler handler) {
    super(
        new DefaultHttpProcessor(new ResponseContent()),
        new BasicHttpServerExpectationDecorator(handler),
        (request, response, context) -> false,
        null);
    this.connection = connection;
  }

  static void serve(Connection connection, Router router) throws IOException {
    Exchange exchange =
        new Exchange(
            connection,
            (request, trigger, context) ->
                trigger.submitResponse(
                    fill(new BasicClassicHttpResponse(200), router.answer(request), connection)));
    try {
      exchange.handleRequest(new Wire(connection), HttpCoreContext.create());
    } catch (HttpException malformed) {
      throw new IOException(malformed);
    }
  }

  @Override
  protected void handleException(HttpException malformed, ClassicHttpResponse response) {
    fill(
        response,
        Response.error(toStatusCode(malformed), "Bad HTTP: " + malformed.getMessage()),
        connection);
  }

  private static ClassicHttpResponse fill(
      ClassicHttpResponse out, Response response, Connection connection) {
    out.setCode(response.status);
    response.headers.forEach(out::setHeader);
    out.setHeader("Connection", "close");
    out.setEntity(
        new EntityTemplate(-1, null, null, body -> writeWhole(response.body, body, connection)));
    return out;
  }

  /** HttpCore and Jackson both end what they write in good order, even after a failure. */
  private static void writeWhole(Response.Body body, OutputStream out, Connection connection)
      throws IOException {
    boolean whole = false;
    try {
      body.writeTo(
          new FilterOutputStream(out) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
              out.write(bytes, offset, length);
            }

            @Override
            public void flush() {}
          });
      whole = true;
    } finally {
      if (!whole) {
        connection.abort();
      }
    }
  }

  /** Reads the request line as UTF-8, because curl sends a Chinese pool name as it was typed. */
  private static final class Wire extends DefaultBHttpServerConnection {
    Wire(Connection connection) throws IOException {
      super("http", LIMITS, UTF_8.newDecoder(), null);
      bind(
          new SocketHolder(connection.socket) {
            @Override
            protected InputStream getInputStream(Socket socket) throws IOException {
              return connection.input();
            }

            @Override
            protected OutputStream getOutputStream(Socket socket) throws IOException {
              return connection.output();
            }
          });
    }
  }
}
