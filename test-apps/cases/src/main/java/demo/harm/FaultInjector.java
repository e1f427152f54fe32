package demo.harm;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.Objects;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Another agent, which has some classes ask {@link AllocationFaults} at each allocation. */
public final class FaultInjector implements ClassFileTransformer {
  private final String[] prefixes;

  private FaultInjector(String[] prefixes) {
    this.prefixes = prefixes;
  }

  /** The argument lists how the classes' names begin, with commas between. */
  public static void premain(String argument, Instrumentation instrumentation) {
    instrumentation.addTransformer(new FaultInjector(argument.replace('.', '/').split(",", -1)));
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
        return weave(name, bytes);
      }
    }
    return null;
  }

  private static byte[] weave(String name, byte[] bytes) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    ClassVisitor methods =
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String method, String descriptor, String signature, String[] thrown) {
            MethodVisitor code = super.visitMethod(access, method, descriptor, signature, thrown);
            return method.equals("<clinit>")
                ? code
                : new Allocations(code, name + "." + method + descriptor);
          }
        };
    new ClassReader(bytes).accept(methods, 0);
    return writer.toByteArray();
  }

  /** The call follows the instruction, because stack map frames point at the label of a NEW. */
  private static final class Allocations extends MethodVisitor {
    private final String method;
    private int seen;

    Allocations(MethodVisitor code, String method) {
      super(Opcodes.ASM9, code);
      this.method = method;
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
      super.visitTypeInsn(opcode, type);
      if (opcode == Opcodes.NEW || opcode == Opcodes.ANEWARRAY) {
        ask();
      }
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
      super.visitIntInsn(opcode, operand);
      if (opcode == Opcodes.NEWARRAY) {
        ask();
      }
    }

    @Override
    public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
      super.visitMultiANewArrayInsn(descriptor, dimensions);
      ask();
    }

    private void ask() {
      super.visitLdcInsn(Objects.hash(seen++, method));
      super.visitMethodInsn(
          Opcodes.INVOKESTATIC, "demo/harm/AllocationFaults", "allocating", "(I)V", false);
    }
  }
}
