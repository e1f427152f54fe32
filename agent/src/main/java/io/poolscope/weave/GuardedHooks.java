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

  /** The call has a method of its own, which the JIT can be told not to copy. */
  private static final String CALL_PREFIX = "call$";

  // The build rewrites these strings along with the classes.
  private static final String OUT_OF_LINE = "Lio/poolscope/bootstrap/OutOfLine;";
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
    return new MethodVisitor(api, event) {
      private boolean outOfLine;
      private int unlessNull = -1;

      @Override
      public @Nullable AnnotationVisitor visitAnnotation(String type, boolean visible) {
        outOfLine |= type.equals(OUT_OF_LINE);
        return null;
      }

      @Override
      public @Nullable AnnotationVisitor visitParameterAnnotation(
          int parameter, String type, boolean visible) {
        unlessNull = type.endsWith("UnlessNull;") ? parameter : unlessNull;
        return null;
      }

      @Override
      public void visitEnd() {
        super.visitEnd();
        writeCall(name, descriptor, receiverType, outOfLine || unlessNull >= 0);
        writeGuard(name, withInts(descriptor, Type.getArgumentCount(receiverType)), unlessNull);
      }
    };
  }

  /** The descriptor with this many more parameters. */
  static String withInts(String descriptor, int count) {
    return count == 0 ? descriptor : withInts(descriptor.replace(")", "I)"), count - 1);
  }

  private void writeCall(String name, String descriptor, String receiverType, boolean outOfLine) {
    MethodVisitor code =
        cv.visitMethod(
            Opcodes.ACC_STATIC,
            CALL_PREFIX.concat(name),
            withInts(descriptor, Type.getArgumentCount(receiverType)),
            null,
            null);
    if (outOfLine) {
      code.visitAnnotation(OUT_OF_LINE, false).visitEnd();
    }
    code.visitCode();
    load(code, receiverType, (Type.getArgumentsAndReturnSizes(descriptor) >> 2) - 1);
    code.visitMethodInsn(Opcodes.INVOKESTATIC, owner, "receiver", receiverType, false);
    load(code, descriptor, 0);
    code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, owner, name, descriptor, false);
    code.visitInsn(Type.getReturnType(descriptor).getOpcode(Opcodes.IRETURN));
    code.visitMaxs(0, 0);
    code.visitEnd();
  }

  /** No long stands before an argument that may be null, so its index is its slot. */
  private void writeGuard(String name, String descriptor, int unlessNull) {
    MethodVisitor code =
        cv.visitMethod(
            Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, PREFIX.concat(name), descriptor, null, null);
    Type result = Type.getReturnType(descriptor);
    Label start = new Label();
    Label handler = new Label();
    Label noResult = new Label();
    code.visitCode();
    code.visitTryCatchBlock(start, handler, handler, null);
    code.visitLabel(start);
    if (unlessNull >= 0) {
      code.visitVarInsn(Opcodes.ALOAD, unlessNull);
      code.visitJumpInsn(Opcodes.IFNULL, noResult);
    }
    load(code, descriptor, 0);
    code.visitMethodInsn(Opcodes.INVOKESTATIC, owner, CALL_PREFIX.concat(name), descriptor, false);
    code.visitInsn(result.getOpcode(Opcodes.IRETURN));
    code.visitLabel(handler);
    code.visitFrame(Opcodes.F_SAME1, 0, null, 1, new Object[] {"java/lang/Throwable"});
    code.visitMethodInsn(Opcodes.INVOKESTATIC, ERRORS, "count", "(Ljava/lang/Throwable;)V", false);
    code.visitLabel(noResult);
    code.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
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
