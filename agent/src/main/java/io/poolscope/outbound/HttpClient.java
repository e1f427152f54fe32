package io.poolscope.outbound;

import io.poolscope.local.Shortages;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.impl.io.HttpRequestExecutor;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.apache.hc.core5.util.ByteArrayBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Makes requests, one at a time, each on a connection of its own. In the agent it shares nothing
 * with the application: no cookie, authenticator or default SSLContext, and its proxy only if asked
 * to. Any thread may close it, which ends the request under way.
 */
public final class HttpClient implements AutoCloseable {
  private static final Http1Config LIMITS =
      Http1Config.custom()
          .setMaxLineLength(16 * 1024)
          .setMaxHeaderCount(100)
          .setMaxEmptyLineCount(10)
          .build();

  private final Duration limit;
  private final int maxBodyBytes;
  private final boolean forCommand;
  private final boolean usesProxy;
  private @Nullable SSLContext tls;
  private volatile @Nullable Socket inUse;
  private volatile boolean closed;
  private boolean hasBeenAnswered;

  /** For the agent. The limit is for a whole request. */
  public HttpClient(Duration limit, int maxBodyBytes, boolean usesProxy) {
    this(limit, maxBodyBytes, usesProxy, false);
  }

  private HttpClient(Duration limit, int maxBodyBytes, boolean usesProxy, boolean forCommand) {
    this.usesProxy = usesProxy;
    this.limit = limit;
    this.maxBodyBytes = maxBodyBytes;
    this.forCommand = forCommand;
  }

  /**
   * A command has its JVM to itself, so it waits for as long as an answer keeps coming, and uses
   * the JVM's default TLS settings, with any client certificate.
   */
  public static HttpClient forCommand(Duration longestSilence, int maxBodyBytes) {
    return new HttpClient(longestSilence, maxBodyBytes, false, true);
  }

  /** A GET, or a POST if there is a body, which is JSON unless a header says otherwise. */
  public Reply call(Endpoint endpoint, Map<String, String> headers, byte @Nullable [] json)
      throws IOException {
    return call(json == null ? "GET" : "POST", endpoint, headers, json);
  }

  /** A failure's message is safe to show. Its cause may repeat the URL or a header. */
  public Reply call(
      String method, Endpoint endpoint, Map<String, String> headers, byte @Nullable [] json)
      throws IOException {
    // Until one has got through, a request may be the first to need the JDK's DNS or TLS classes.
    String shortage = hasBeenAnswered || forCommand ? null : Shortages.shortage();
    if (shortage != null) {
      throw new IOException("the JVM is short of " + shortage);
    }
    Route route = usesProxy ? Route.ofJvm(endpoint) : Route.DIRECT;
    try (DeadlineSocket socket = new DeadlineSocket(route.ofSocket(), limit, forCommand)) {
      inUse = socket;
      if (closed) {
        throw new IOException("closed");
      }
      socket.connect(route.firstHop(endpoint), socket.millisLeft());
      ClassicHttpRequest request = request(method, endpoint, headers, json);
      if (route.isHttpProxy() && endpoint.isSecure()) {
        openTunnel(socket, endpoint);
      } else if (route.isHttpProxy()) {
        request.setPath(endpoint + endpoint.pathAndQuery());
      }
      Reply reply =
          read(exchange(endpoint.isSecure() ? secure(socket, endpoint) : socket, request));
      hasBeenAnswered = true;
      return reply;
    } catch (SocketTimeoutException late) {
      throw new IOException(
          "no answer within " + limit.toMillis() / 1000 + " s" + route.mention(), late);
    } catch (IOException | HttpException | GeneralSecurityException | RuntimeException failure) {
      if (failure instanceof SSLHandshakeException) {
        // The application may have named its trust store since.
        tls = null;
      }
      throw new IOException(endpoint.conceal(describe(failure)) + route.mention(), failure);
    } finally {
      inUse = null;
    }
  }

  private static ClassicHttpResponse exchange(Socket socket, ClassicHttpRequest request)
      throws IOException, HttpException {
    DefaultBHttpClientConnection connection = new DefaultBHttpClientConnection(LIMITS);
    connection.bind(socket);
    return new HttpRequestExecutor().execute(request, connection, HttpCoreContext.create());
  }

  private static void openTunnel(Socket toProxy, Endpoint endpoint)
      throws IOException, HttpException {
    String server = endpoint.server().replaceFirst(":\\d+$", "") + ":" + endpoint.port();
    ClassicHttpRequest connect = new BasicClassicHttpRequest("CONNECT", "/");
    connect.setPath(server);
    connect.setHeader("Host", server);
    int status = exchange(toProxy, connect).getCode();
    if (status / 100 != 2) {
      throw new IOException("the tunnel was refused with HTTP " + status);
    }
  }

  private static String describe(Exception failure) {
    String type = failure.getClass().getSimpleName();
    // The parser's messages quote what the server sent, which may be our own headers.
    boolean quotes =
        failure instanceof HttpException || failure.getCause() instanceof HttpException;
    return quotes ? "the answer is not HTTP" : type + ": " + failure.getMessage();
  }

  private Socket secure(Socket plain, Endpoint endpoint)
      throws IOException, GeneralSecurityException {
    SSLContext context = forCommand ? SSLContext.getDefault() : tls;
    if (context == null) {
      context = SSLContext.getInstance("TLS");
      context.init(null, null, null);
      tls = context;
    }
    SSLSocket socket =
        (SSLSocket)
            context.getSocketFactory().createSocket(plain, endpoint.host(), endpoint.port(), true);
    SSLParameters parameters = socket.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    socket.setSSLParameters(parameters);
    socket.startHandshake();
    return socket;
  }

  private static ClassicHttpRequest request(
      String method, Endpoint endpoint, Map<String, String> headers, byte @Nullable [] json) {
    ClassicHttpRequest request = new BasicClassicHttpRequest(method, "/");
    request.setPath(endpoint.pathAndQuery());
    request.setHeader("Host", endpoint.server());
    request.setHeader("User-Agent", "Poolscope");
    request.setHeader("Connection", "close");
    String authorization = endpoint.basicAuthorization();
    if (authorization != null) {
      request.setHeader("Authorization", authorization);
    }
    if (json != null) {
      request.setHeader("Content-Type", "application/json; charset=utf-8");
      request.setHeader("Content-Length", json.length);
      request.setEntity(new ByteArrayEntity(json, ContentType.APPLICATION_JSON));
    }
    headers.forEach(request::setHeader);
    return request;
  }

  // Nothing here closes the body, as that would read it to its end, however far off that is.
  private Reply read(ClassicHttpResponse response) throws IOException {
    ByteArrayBuffer body = new ByteArrayBuffer(1024);
    HttpEntity entity = response.getEntity();
    if (entity != null) {
      InputStream in = entity.getContent();
      byte[] chunk = new byte[4096];
      int read = 0;
      while (read >= 0 && body.length() <= maxBodyBytes) {
        body.append(chunk, 0, read);
        read = in.read(chunk, 0, Math.min(chunk.length, maxBodyBytes + 1 - body.length()));
      }
    }
    Header retryAfter = response.getFirstHeader("Retry-After");
    return new Reply(
        response.getCode(), body.toByteArray(), retryAfter == null ? null : retryAfter.getValue());
  }

  @Override
  public void close() {
    closed = true;
    Socket socket = inUse;
    try {
      if (socket != null) {
        socket.close();
      }
    } catch (IOException ignored) {
      // The descriptor is released all the same.
    }
  }
}
