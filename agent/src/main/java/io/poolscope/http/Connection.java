package io.poolscope.http;

import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;

/** A client's socket, and how long that client has kept its thread waiting. */
final class Connection {
  final Socket socket;
  private final long opened = System.nanoTime();

  // Guarded by this: the serving thread writes, and the accepting thread reads.
  private boolean waiting;
  private long waitingSince;
  private long waitedBefore;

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
        beginWait();
        try {
          out.write(bytes, offset, length);
        } finally {
          endWait();
        }
      }
    };
  }

  void close() {
    try {
      socket.close();
    } catch (IOException ignored) {
      // The descriptor is released all the same.
    }
  }
}
