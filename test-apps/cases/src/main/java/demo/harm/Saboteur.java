package demo.harm;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Another agent, which makes ThreadPoolExecutor what a newer JDK might make it. */
public final class Saboteur implements ClassFileTransformer {
  /** What it does to the class. */
  public enum Way {
    /** Every retransformation yields a class file that nobody can read. */
    CORRUPT,
    /** The private method getTask has another name from the start. */
    RENAME,
    /** The class is put back as the JDK has it. This must be the last agent. */
    UNDO
  }

  private static final String TARGET = "java/util/concurrent/ThreadPoolExecutor";

  private final Way way;
  private final byte[] original;

  private Saboteur(Way way) throws IOException {
    this.way = way;
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (InputStream in = ClassLoader.getSystemResourceAsStream(TARGET + ".class")) {
      for (int next = in.read(); next >= 0; next = in.read()) {
        bytes.write(next);
      }
    }
    original = bytes.toByteArray();
  }

  public static void premain(String argument, Instrumentation instrumentation) throws Exception {
    Way way = Way.valueOf(argument);
    instrumentation.addTransformer(new Saboteur(way), way != Way.RENAME);
    Class<?> target = Class.forName(TARGET.replace('/', '.'));
    if (way == Way.UNDO) {
      instrumentation.retransformClasses(target);
    }
  }

  @Override
  public byte @Nullable [] transform(
      ClassLoader loader,
      String name,
      @Nullable Class<?> redefined,
      ProtectionDomain domain,
      byte[] bytes) {
    if (!TARGET.equals(name)) {
      return null;
    }
    switch (way) {
      case CORRUPT:
        return redefined == null ? null : Arrays.copyOf(bytes, bytes.length / 2);
      case RENAME:
        return new String(bytes, StandardCharsets.ISO_8859_1)
            .replace("\0\7getTask", "\0\7getWork")
            .getBytes(StandardCharsets.ISO_8859_1);
      default:
        return original;
    }
  }
}
