package io.poolscope.weave;

import net.bytebuddy.jar.asm.AnnotationVisitor;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * Gives each event of a class of hooks the static twin that woven code calls:
 *
 * <pre>
 * static R on$event(arguments, receiverArguments) {
 *   try { return receiver(receiverArguments).event(arguments); }
 *   catch (Throwable e) { HookErrors.count(e); return null or -1; }
 * }
 * </pre>
 */
final class GuardedHooks extends ClassVisitor {
  static final String PREFIX = "on$";

  // The build rewrites this string along with the class.
  private static final String ERRORS = "io/poolscope/bootstrap/HookErrors";

  private String owner = "";
  private @Nullable String receiver;

  GuardedHooks(ClassVisitor out) {
    super(Opcodes.ASM9, out);
  }

  @Override
  public void visit(
      int version, int access, String name, String signature, String parent, String[] interfaces) {
    owner = name;
    super.visit(version, access, name, signature, parent, interfaces);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] thrown) {
    MethodVisitor event = super.visitMethod(access, name, descriptor, signature, thrown);
    if (name.equals("receiver")) {
      receiver = descriptor;
    }
    // The receiver stands above the events.
    String receiverType = receiver;
    if (receiverType == null || access != Opcodes.ACC_PUBLIC || name.equals("<init>")) {
      return event;
    }
    MethodVisitor twin =
        cv.visitMethod(
            Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC,
            PREFIX.concat(name),
            withInts(descriptor, Type.getArgumentCount(receiverType)),
            null,
            null);
    return new MethodVisitor(api, event) {
      @Override
      public AnnotationVisitor visitAnnotation(String type, boolean visible) {
        return twin.visitAnnotation(type, visible);
      }

      @Override
      public void visitEnd() {
        super.visitEnd();
        writeTwin(twin, name, descriptor, receiverType);
      }
    };
  }

  /** The descriptor with this many more parameters. */
  static String withInts(String descriptor, int count) {
    return count == 0 ? descriptor : withInts(descriptor.replace(")", "I)"), count - 1);
  }

  private void writeTwin(MethodVisitor code, String name, String descriptor, String receiverType) {
    Label start = new Label();
    Label handler = new Label();
    code.visitCode();
    code.visitTryCatchBlock(start, handler, handler, null);
    code.visitLabel(start);
    load(code, receiverType, (Type.getArgumentsAndReturnSizes(descriptor) >> 2) - 1);
    code.visitMethodInsn(Opcodes.INVOKESTATIC, owner, "receiver", receiverType, false);
    load(code, descriptor, 0);
    code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, owner, name, descriptor, false);
    Type result = Type.getReturnType(descriptor);
    code.visitInsn(result.getOpcode(Opcodes.IRETURN));

    code.visitLabel(handler);
    code.visitFrame(Opcodes.F_SAME1, 0, null, 1, new Object[] {"java/lang/Throwable"});
    code.visitMethodInsn(Opcodes.INVOKESTATIC, ERRORS, "count", "(Ljava/lang/Throwable;)V", false);
    if (result.getSort() == Type.LONG) {
      code.visitLdcInsn(-1L);
    } else if (result.getSort() == Type.OBJECT) {
      code.visitInsn(Opcodes.ACONST_NULL);
    }
    code.visitInsn(result.getOpcode(Opcodes.IRETURN));
    code.visitMaxs(0, 0);
    code.visitEnd();
  }

  private static void load(MethodVisitor code, String descriptor, int firstSlot) {
    int slot = firstSlot;
    for (Type argument : Type.getArgumentTypes(descriptor)) {
      code.visitVarInsn(argument.getOpcode(Opcodes.ILOAD), slot);
      slot += argument.getSize();
    }
  }
}
