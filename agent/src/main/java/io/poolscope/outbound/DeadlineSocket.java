package io.poolscope.outbound;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;

/** A socket whose reads share one time limit, so that a server cannot hold it byte by byte. */
final class DeadlineSocket extends Socket {
  private final long start = System.nanoTime();
  private final Duration limit;
  private final boolean forEachRead;

  /** With {@code forEachRead}, the limit starts anew whenever the server sends something. */
  DeadlineSocket(Proxy proxy, Duration limit, boolean forEachRead) {
    super(proxy);
    this.limit = limit;
    this.forEachRead = forEachRead;
  }

  int millisLeft() throws SocketTimeoutException {
    long left =
        limit.toMillis() - (forEachRead ? 0 : NANOSECONDS.toMillis(System.nanoTime() - start));
    if (left <= 0) {
      throw new SocketTimeoutException();
    }
    return (int) left;
  }

  @Override
  public InputStream getInputStream() throws IOException {
    return new FilterInputStream(super.getInputStream()) {
      @Override
      public int read() throws IOException {
        setSoTimeout(millisLeft());
        return in.read();
      }

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        setSoTimeout(millisLeft());
        return in.read(bytes, offset, length);
      }
    };
  }
}
