package demo.leaks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.ref.SoftReference;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.text.DecimalFormat;
import java.text.SimpleDateFormat;
import java.util.Locale;
import java.util.Random;

/** Buffers and formatters that are meant to stay with a thread, the JDK's own among them. */
public final class PerThreadCaches {
  private static final ThreadLocal<SimpleDateFormat> DATES =
      ThreadLocal.withInitial(() -> new SimpleDateFormat("yyyy-MM-dd", Locale.ROOT));
  private static final ThreadLocal<DecimalFormat> AMOUNTS = new ThreadLocal<>();
  private static final ThreadLocal<byte[]> BYTES = ThreadLocal.withInitial(() -> new byte[4096]);
  private static final ThreadLocal<ByteBuffer> BUFFER =
      ThreadLocal.withInitial(() -> ByteBuffer.allocate(4096));
  private static final ThreadLocal<StringBuilder> TEXT =
      ThreadLocal.withInitial(StringBuilder::new);
  private static final ThreadLocal<Random> RANDOM = ThreadLocal.withInitial(Random::new);
  private static final ThreadLocal<MessageDigest> DIGEST =
      ThreadLocal.withInitial(PerThreadCaches::digest);
  private static final ThreadLocal<SoftReference<char[]>> SOFT = new ThreadLocal<>();
  private static final ThreadLocal<Boolean> REENTERED = ThreadLocal.withInitial(() -> false);
  private static final ThreadLocal<Integer> DEPTH = ThreadLocal.withInitial(() -> 0);

  private final Requests requests;

  public PerThreadCaches(String name) {
    requests = new Requests(name);
  }

  public void use() {
    requests.serve(user -> () -> render(user));
  }

  private void render(String user) {
    REENTERED.set(true);
    DEPTH.set(DEPTH.get() + 1);
    if (AMOUNTS.get() == null) {
      AMOUNTS.set(new DecimalFormat("0.00"));
    }
    SOFT.set(new SoftReference<>(new char[64]));
    RANDOM.get().nextBytes(BYTES.get());
    StringBuilder text = TEXT.get();
    text.setLength(0);
    text.append(user).append(DATES.get().format(System.currentTimeMillis()));
    text.append(AMOUNTS.get().format(RANDOM.get().nextDouble()));
    text.append(String.format(Locale.ROOT, "%.2f %s", 1.5, new BigDecimal("1.25E-9")));
    BUFFER.get().clear();
    BUFFER.get().put(DIGEST.get().digest(text.toString().getBytes(UTF_8)));
    Files.isReadable(Paths.get(user));
    DEPTH.set(DEPTH.get() - 1);
    REENTERED.set(false);
  }

  private static MessageDigest digest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
