package demo.harm;

import static java.util.concurrent.TimeUnit.SECONDS;

import demo.Waits;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.ZoneId;
import java.util.Arrays;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;

/** Sets what the JDK reads only once, and tells which of the settings have taken effect. */
public final class LateSettings {
  /** Sets them after the given milliseconds, or says that the machine was too slow for that. */
  public static void main(String[] args) throws Exception {
    long start = System.nanoTime();
    Waits.sleep(Long.parseLong(args[0]));
    LateSettings settings = new LateSettings();
    settings.set();
    boolean inTime = System.nanoTime() - start < SECONDS.toNanos(1);
    System.out.println("ready " + (inTime ? "in time" : "too late"));
    System.in.read();
    System.out.println(settings.inEffect());
  }

  public void set() {
    System.setProperty("java.net.preferIPv4Stack", "true");
    System.setProperty("sun.net.inetaddr.ttl", "7");
    System.setProperty("jdk.tls.client.protocols", "TLSv1.1,TLSv1.2");
    System.setProperty("user.timezone", "Asia/Tokyo");
  }

  /** The package sun.net must be open. */
  public String inEffect() throws Exception {
    Object ttl = Class.forName("sun.net.InetAddressCachePolicy").getMethod("get").invoke(null);
    try (SSLSocket tls = (SSLSocket) SSLSocketFactory.getDefault().createSocket()) {
      return "ipv6="
          + hasIpv6()
          + " ttl="
          + ttl
          + " tls13="
          + Arrays.asList(tls.getEnabledProtocols()).contains("TLSv1.3")
          + " zone="
          + ZoneId.systemDefault();
    }
  }

  public static boolean hasIpv6() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getAllByName("::1")[0])) {
      return socket.isBound();
    } catch (IOException | RuntimeException refused) {
      return false;
    }
  }
}
