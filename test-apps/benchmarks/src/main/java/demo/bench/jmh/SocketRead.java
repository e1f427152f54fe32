package demo.bench.jmh;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Small reads on loopback. Their bytes are there already, so no wait hides the hook's cost. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(SocketRead.READS)
@SuppressWarnings("NullAway.Init") // JMH calls connect first.
public class SocketRead {
  static final int READS = 1000;
  private static final int BYTES = 16;

  private final byte[] batch = new byte[READS * BYTES];
  private OutputStream out;
  private InputStream in;

  /** Asking for the pools makes the fork wait for its agent. */
  @Setup
  public void connect(WatchedPools unused) throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Socket client = new Socket(server.getInetAddress(), server.getLocalPort());
      client.setTcpNoDelay(true);
      out = client.getOutputStream();
      in = server.accept().getInputStream();
    }
  }

  @TearDown
  public void close() throws IOException {
    out.close();
    in.close();
  }

  @Benchmark
  public void read() throws IOException {
    out.write(batch);
    for (int i = 0; i < READS; i++) {
      in.readNBytes(batch, 0, BYTES);
    }
  }
}
