package demo.harm;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.concurrent.ThreadPoolExecutor;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Another agent, which puts harmless calls at the start of ThreadPoolExecutor's methods. */
public final class CallInserter implements ClassFileTransformer {
  /** What it inserts. */
  public enum Calls {
    /** In execute and remove: offer and remove, on a collection of its own. */
    SAME_NAMES,
    /** In execute: the very BlockingQueue.offer that the JDK calls, on a queue of its own. */
    SAME_METHOD
  }

  private static final String DEQUE = "java/util/ArrayDeque";

  private final Calls calls;

  private CallInserter(Calls calls) {
    this.calls = calls;
  }

  public static void premain(String argument, Instrumentation instrumentation)
      throws UnmodifiableClassException {
    instrumentation.addTransformer(new CallInserter(Calls.valueOf(argument)), true);
    instrumentation.retransformClasses(ThreadPoolExecutor.class);
  }

  @Override
  public byte @Nullable [] transform(
      ClassLoader loader,
      String name,
      @Nullable Class<?> redefined,
      ProtectionDomain domain,
      byte[] bytes) {
    if (!"java/util/concurrent/ThreadPoolExecutor".equals(name)) {
      return null;
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    ClassVisitor inserter =
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String method, String descriptor, String signature, String[] thrown) {
            return new MethodVisitor(
                Opcodes.ASM9, super.visitMethod(access, method, descriptor, signature, thrown)) {
              @Override
              public void visitCode() {
                super.visitCode();
                insert(method, mv);
              }
            };
          }
        };
    new ClassReader(bytes).accept(inserter, 0);
    return writer.toByteArray();
  }

  private void insert(String method, MethodVisitor code) {
    if (calls == Calls.SAME_METHOD && method.equals("execute")) {
      String queue = "java/util/concurrent/BlockingQueue";
      call(code, "java/util/concurrent/LinkedBlockingQueue", queue, "offer");
    } else if (calls == Calls.SAME_NAMES && (method.equals("execute") || method.equals("remove"))) {
      call(code, DEQUE, "java/util/Queue", "offer");
      call(code, DEQUE, "java/util/Queue", "remove");
    }
  }

  /** On a new collection that holds the pool, with the pool as the argument: it returns true. */
  private static void call(MethodVisitor code, String type, String owner, String name) {
    code.visitTypeInsn(Opcodes.NEW, type);
    code.visitInsn(Opcodes.DUP);
    code.visitVarInsn(Opcodes.ALOAD, 0);
    String singleton = "(Ljava/lang/Object;)Ljava/util/Set;";
    code.visitMethodInsn(
        Opcodes.INVOKESTATIC, "java/util/Collections", "singleton", singleton, false);
    code.visitMethodInsn(Opcodes.INVOKESPECIAL, type, "<init>", "(Ljava/util/Collection;)V", false);
    code.visitVarInsn(Opcodes.ALOAD, 0);
    code.visitMethodInsn(Opcodes.INVOKEINTERFACE, owner, name, "(Ljava/lang/Object;)Z", true);
    code.visitInsn(Opcodes.POP);
  }
}
