package io.poolscope.output.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;

/** A client's socket, and how long that client has kept its thread waiting. */
final class Connection {
  private static final String SHORTAGE =
      "{\"error\":\"The agent could not finish its answer; the JVM may be short of heap. Try again.\"}\n";

  /** Made in advance, since there may be no heap when it is needed. */
  private static final byte[] UNAVAILABLE =
      ("HTTP/1.1 503 Service Unavailable\r\nContent-Type: application/json\r\nRetry-After: 1\r\n"
              + ("Connection: close\r\nContent-Length: " + SHORTAGE.length() + "\r\n\r\n")
              + SHORTAGE)
          .getBytes(UTF_8);

  final Socket socket;
  private final long opened = System.nanoTime();

  // Guarded by this: the serving thread writes, and the accepting thread reads.
  private boolean waiting;
  private long waitingSince;
  private long waitedBefore;

  // The serving thread's own.
  private boolean hasWritten;
  private boolean aborted;

  Connection(Socket socket) {
    this.socket = socket;
  }

  long ageNanos() {
    return System.nanoTime() - opened;
  }

  /** All its waits so far, but 0 while the agent is the one at work. */
  synchronized long stalledNanos() {
    return waiting ? waitedBefore + System.nanoTime() - waitingSince : 0;
  }

  private synchronized void beginWait() {
    waiting = true;
    waitingSince = System.nanoTime();
  }

  private synchronized void endWait() {
    waitedBefore = stalledNanos();
    waiting = false;
  }

  InputStream input() throws IOException {
    return new FilterInputStream(socket.getInputStream()) {
      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        beginWait();
        try {
          return in.read(bytes, offset, length);
        } finally {
          endWait();
        }
      }
    };
  }

  OutputStream output() throws IOException {
    return new FilterOutputStream(socket.getOutputStream()) {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        if (aborted) {
          throw new IOException("the answer was given up");
        }
        hasWritten = true;
        beginWait();
        try {
          out.write(bytes, offset, length);
        } finally {
          endWait();
        }
      }
    };
  }

  /** Gives the answer up, so that the client cannot take a part of it for the whole. */
  void abort() {
    if (aborted) {
      return;
    }
    aborted = true;
    try {
      if (hasWritten) {
        // A reset, since a client of HTTP/1.0 takes an orderly close for the body's end.
        socket.setSoLinger(true, 0);
      } else {
        socket.getOutputStream().write(UNAVAILABLE);
      }
    } catch (IOException | VirtualMachineError ignored) {
      // The client then sees a connection that ends without an answer.
    }
  }

  void close() {
    try {
      socket.close();
    } catch (IOException ignored) {
      // The descriptor is released all the same.
    }
  }
}
