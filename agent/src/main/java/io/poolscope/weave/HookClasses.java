package io.poolscope.weave;

import io.poolscope.jvm.JavaVersion;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.security.ProtectionDomain;
import java.util.concurrent.Callable;
import net.bytebuddy.jar.asm.AnnotationVisitor;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/**
 * Defines the classes of agent-bootstrap in the boot loader. The build has renamed them into
 * java.util.concurrent, which every loader can see, and the boot class path stays as it is.
 */
public final class HookClasses {
  // The build rewrites these strings along with the classes.
  private static final String[] NAMES = {
    "io.poolscope.bootstrap.HookErrors",
    "io.poolscope.bootstrap.SubmissionHooks",
    "io.poolscope.bootstrap.RejectionHooks",
    "io.poolscope.bootstrap.RemovalHooks",
    "io.poolscope.bootstrap.RunHooks",
    "io.poolscope.bootstrap.FutureHooks",
    "io.poolscope.bootstrap.KindHooks",
    "io.poolscope.bootstrap.ThreadLocalHooks$Listener",
    "io.poolscope.bootstrap.ThreadLocalHooks",
  };

  private static final boolean JAVA_8 = JavaVersion.FEATURE == 8;

  private HookClasses() {}

  /** From JDK 9, java.util.concurrent must be open to the agent. */
  public static void define() throws IOException, ReflectiveOperationException {
    for (String name : NAMES) {
      try {
        Class.forName(name, true, null);
      } catch (ClassNotFoundException firstStart) {
        define(name, bytesOf(name));
        Class.forName(name, true, null);
      }
    }
  }

  private static byte[] bytesOf(String name) throws IOException {
    try (InputStream in =
        HookClasses.class.getClassLoader().getResourceAsStream(name.replace('.', '/') + ".class")) {
      ClassWriter copy = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      new ClassReader(in).accept(new GuardedHooks(new InliningHints(copy)), 0);
      return copy.toByteArray();
    }
  }

  private static void define(String name, byte[] bytes) throws ReflectiveOperationException {
    if (JAVA_8) {
      Class<?> unsafe = Class.forName("sun.misc.Unsafe");
      Field instance = unsafe.getDeclaredField("theUnsafe");
      instance.setAccessible(true);
      unsafe
          .getMethod(
              "defineClass",
              String.class,
              byte[].class,
              int.class,
              int.class,
              ClassLoader.class,
              ProtectionDomain.class)
          .invoke(instance.get(null), name, bytes, 0, bytes.length, null, null);
    } else {
      Object lookup =
          MethodHandles.class
              .getMethod("privateLookupIn", Class.class, MethodHandles.Lookup.class)
              .invoke(null, Callable.class, MethodHandles.lookup());
      MethodHandles.Lookup.class
          .getMethod("defineClass", byte[].class)
          .invoke(lookup, (Object) bytes);
    }
  }

  /** Turns OutOfLine into the annotation that HotSpot knows, which no source can name. */
  private static final class InliningHints extends ClassVisitor {
    private static final String DONT_INLINE =
        JAVA_8 ? "Ljava/lang/invoke/DontInline;" : "Ljdk/internal/vm/annotation/DontInline;";

    InliningHints(ClassVisitor out) {
      super(Opcodes.ASM9, out);
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] thrown) {
      return new MethodVisitor(
          api, super.visitMethod(access, name, descriptor, signature, thrown)) {
        @Override
        public AnnotationVisitor visitAnnotation(String type, boolean visible) {
          return type.endsWith("OutOfLine;")
              ? super.visitAnnotation(DONT_INLINE, true)
              : super.visitAnnotation(type, visible);
        }
      };
    }
  }
}
