package io.poolscope.weave;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.function.Supplier;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * Where ArrayBlockingQueue copies its array into a local variable and then takes its lock, makes it
 * read the array again. That lets a resize replace the array. The class is untouched until then.
 */
public final class ArrayQueueRewrite {
  private static final String QUEUE = "java/util/concurrent/ArrayBlockingQueue";
  private static final String LOCK = "java/util/concurrent/locks/ReentrantLock";

  private final Supplier<Instrumentation> instrumentation;
  private @Nullable Transformer installed;
  private boolean restored;

  public ArrayQueueRewrite(Supplier<Instrumentation> instrumentation) {
    this.instrumentation = instrumentation;
  }

  /** Returns the names of the rewritten methods, or throws IllegalStateException. */
  public synchronized Set<String> install() {
    if (restored) {
      throw new IllegalStateException("the agent is leaving");
    }
    if (installed != null) {
      return installed.methods;
    }
    Transformer transformer = new Transformer();
    instrumentation.get().addTransformer(transformer, true);
    try {
      retransform();
      if (transformer.failure != null) {
        throw new IllegalStateException(transformer.failure);
      }
    } catch (RuntimeException | LinkageError | InternalError failure) {
      instrumentation.get().removeTransformer(transformer);
      throw new IllegalStateException("ArrayBlockingQueue cannot be prepared: " + failure, failure);
    }
    installed = transformer;
    return transformer.methods;
  }

  public synchronized void restore() {
    restored = true;
    if (installed != null) {
      instrumentation.get().removeTransformer(installed);
      installed = null;
      retransform();
    }
  }

  private void retransform() {
    try {
      instrumentation.get().retransformClasses(ArrayBlockingQueue.class);
    } catch (UnmodifiableClassException refused) {
      throw new IllegalStateException(refused);
    }
  }

  private static final class Transformer implements ClassFileTransformer {
    volatile Set<String> methods = new HashSet<>();

    // The JVM swallows what a transformer throws, so only a finished rewrite clears this.
    volatile @Nullable String failure = "the JVM did not offer the class";

    @Override
    public byte @Nullable [] transform(
        @Nullable ClassLoader loader,
        @Nullable String className,
        @Nullable Class<?> redefined,
        @Nullable ProtectionDomain domain,
        byte[] bytes) {
      if (!QUEUE.equals(className)) {
        return null;
      }
      failure = "its code is not as expected";
      Set<String> rewritten = new HashSet<>();
      ClassReader reader = new ClassReader(bytes);
      ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
      reader.accept(
          new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] thrown) {
              MethodVisitor out = super.visitMethod(access, name, descriptor, signature, thrown);
              return name.equals("<init>") ? out : new Reread(out, name, rewritten);
            }
          },
          0);
      byte[] result = writer.toByteArray();
      methods = rewritten;
      failure = null;
      return result;
    }
  }

  private static final class Reread extends MethodVisitor {
    private final String method;
    private final Set<String> rewritten;
    private int reads;
    private int slot = -1;
    private boolean justRead;
    private boolean hasOwnLock;
    private boolean locked;

    Reread(MethodVisitor out, String method, Set<String> rewritten) {
      super(Opcodes.ASM9, out);
      this.method = method;
      this.rewritten = rewritten;
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      super.visitFieldInsn(opcode, owner, name, descriptor);
      boolean readsOwn = opcode == Opcodes.GETFIELD && owner.equals(QUEUE);
      // A lock that is taken before the queue's own is read is another agent's.
      hasOwnLock |= readsOwn && name.equals("lock");
      justRead = !locked && readsOwn && name.equals("items");
      reads += justRead ? 1 : 0;
    }

    @Override
    public void visitVarInsn(int opcode, int variable) {
      super.visitVarInsn(opcode, variable);
      slot = justRead && opcode == Opcodes.ASTORE ? variable : slot;
      justRead = false;
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean onInterface) {
      super.visitMethodInsn(opcode, owner, name, descriptor, onInterface);
      if (locked || !hasOwnLock || !owner.equals(LOCK) || !name.startsWith("lock")) {
        return;
      }
      locked = true;
      if (reads == 1 && slot >= 0) {
        super.visitVarInsn(Opcodes.ALOAD, 0);
        super.visitFieldInsn(Opcodes.GETFIELD, QUEUE, "items", "[Ljava/lang/Object;");
        super.visitVarInsn(Opcodes.ASTORE, slot);
        rewritten.add(method);
      } else if (reads > 0) {
        throw new IllegalStateException(method + " uses the array before it takes the lock");
      }
    }
  }
}
