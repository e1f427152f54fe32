package demo.harm;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.StringJoiner;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Another agent. It adds a field to classes, which the JVM allows only while a class loads. */
public final class FieldAdder implements ClassFileTransformer {
  private static final String FIELD = "addedAtLoad";

  private static String[] prefixes = {};

  /** The argument lists the beginnings of class names. */
  public static void premain(String argument, Instrumentation instrumentation)
      throws InterruptedException {
    // As long as a large agent takes to start, in which an earlier one's threads run.
    Thread.sleep(1500);
    prefixes = argument.replace('.', '/').split(",", -1);
    // Loads the library now, which it could not do in the middle of a class that it needs.
    byte[] unused = withField(emptyClass());
    instrumentation.addTransformer(new FieldAdder());
  }

  /** Those of these classes that have the field. */
  public String wovenAmong(String names) {
    StringJoiner woven = new StringJoiner(",");
    for (String name : names.split(",", -1)) {
      try {
        Class<?> type = Class.forName(name, false, FieldAdder.class.getClassLoader());
        woven.add(type.getDeclaredField(FIELD).getDeclaringClass().getName());
      } catch (ClassNotFoundException | NoSuchFieldException ignored) {
        // This JDK lacks the class, or loaded it too early.
      }
    }
    return woven.toString();
  }

  @Override
  public byte @Nullable [] transform(
      ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      ProtectionDomain domain,
      byte[] bytes) {
    for (String prefix : prefixes) {
      if (name != null && name.startsWith(prefix)) {
        return withField(bytes);
      }
    }
    return null;
  }

  private static byte[] emptyClass() {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(Opcodes.V1_8, 0, "Empty", null, "java/lang/Object", null);
    return writer.toByteArray();
  }

  private static byte[] withField(byte[] bytes) {
    ClassReader reader = new ClassReader(bytes);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(writer, 0);
    writer.visitField(
        Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC | Opcodes.ACC_FINAL, FIELD, "I", null, 1);
    return writer.toByteArray();
  }
}
