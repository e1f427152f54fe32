package demo.bench.jvm;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;

/** A blocking client that starts no thread pool, so it can run inside a measured JVM. */
public final class Http {
  private static final int TIMEOUT_MILLIS = 30_000;

  private Http() {}

  /** Returns the whole body, and throws unless the status is a success. */
  public static byte[] get(String url) throws IOException {
    HttpURLConnection connection = (HttpURLConnection) URI.create(url).toURL().openConnection();
    connection.setConnectTimeout(TIMEOUT_MILLIS);
    connection.setReadTimeout(TIMEOUT_MILLIS);
    if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
      throw new IOException("GET " + url + " answered " + connection.getResponseCode());
    }
    try (InputStream body = connection.getInputStream()) {
      return body.readAllBytes();
    }
  }
}
