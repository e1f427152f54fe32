package demo.kinds;

import demo.Waits;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Sends requests to a server on this machine, one after another on each of a few threads. */
public final class Client {
  private final URL url;
  private final int expectedStatus;
  private final AtomicLong answered = new AtomicLong();
  private final AtomicLong failed = new AtomicLong();
  private final List<Thread> threads = new ArrayList<>();
  private volatile boolean running = true;

  public Client(int port, int expectedStatus) throws IOException {
    this.url = URI.create("http://127.0.0.1:" + port + "/index.txt").toURL();
    this.expectedStatus = expectedStatus;
  }

  public void send(int requests) {
    for (int i = 0; i < requests; i++) {
      try {
        HttpURLConnection request = (HttpURLConnection) url.openConnection(java.net.Proxy.NO_PROXY);
        int status = request.getResponseCode();
        (status < 400 ? request.getInputStream() : request.getErrorStream()).close();
        (status == expectedStatus ? answered : failed).incrementAndGet();
      } catch (IOException e) {
        failed.incrementAndGet();
      }
    }
  }

  public void start(int count) {
    for (int i = 0; i < count; i++) {
      Thread thread =
          new Thread(
              () -> {
                while (running) {
                  send(1);
                  Waits.sleep(20);
                }
              });
      threads.add(thread);
      thread.start();
    }
  }

  /** Returns once this many more requests have ended. */
  public void await(int requests) {
    long target = answered.get() + failed.get() + requests;
    Waits.until(() -> answered.get() + failed.get() >= target);
  }

  /** Returns how many requests have failed. */
  public long stop() throws InterruptedException {
    running = false;
    for (Thread thread : threads) {
      thread.join();
    }
    return failed.get();
  }
}
