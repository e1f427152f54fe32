package io.poolscope.weave;

import io.poolscope.bootstrap.KindHooks;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** One hook call at one place in a method. It leaves the stack as it found it. */
public final class HookCall {
  enum Place {
    ENTRY,
    RETURN,
    THROW,
    BEFORE_CALL,
    AFTER_CALL
  }

  static final int EVERY = -1;

  final Place place;
  private final @Nullable Callee callee;
  private int occurrence = EVERY;
  private Class<?> result = void.class;
  private int kind = -1;
  private @Nullable Method hook;
  private Operand[] operands = {};

  HookCall(Place place, @Nullable Callee callee) {
    this.place = place;
    this.callee = callee;
  }

  /** Only at this call of the callee, counting from 0 in the order of the bytecode. */
  public HookCall occurrence(int index) {
    occurrence = index;
    return this;
  }

  /** An object that the hook returns becomes {@link Operand#KEPT}, and a long the receipt. */
  public void call(Class<?> hooks, String event, Operand... arguments) {
    for (Method candidate : hooks.getMethods()) {
      if (candidate.getName().equals(event) && candidate.getParameterCount() == arguments.length) {
        hook = candidate;
        operands = arguments;
        result = candidate.getReturnType();
        return;
      }
    }
    throw new IllegalArgumentException("no hook " + event + " in " + hooks.getName());
  }

  /** Calls the listener of the kind with this number. */
  public void call(int kindNumber, String event, Operand... arguments) {
    call(KindHooks.class, event, arguments);
    kind = kindNumber;
  }

  boolean keepsReceipt() {
    return result == long.class;
  }

  /** Makes the value available as {@link Operand#KEPT}. */
  public void keep(Operand value) {
    operands = new Operand[] {value};
    result = Object.class;
  }

  boolean matches(Place at, @Nullable Callee called, int index) {
    return place == at && callee == called && (occurrence == EVERY || occurrence == index);
  }

  void emit(WovenMethod method) {
    for (Operand operand : operands) {
      operand.push(method);
    }
    if (hook != null) {
      invoke(method.code(), hook);
    }
    if (keepsReceipt()) {
      method.code().visitVarInsn(Opcodes.LSTORE, method.receiptSlot());
    } else if (result != void.class) {
      method.code().visitVarInsn(Opcodes.ASTORE, method.keptSlot());
    }
  }

  private void invoke(MethodVisitor code, Method event) {
    if (kind >= 0) {
      code.visitIntInsn(Opcodes.BIPUSH, kind);
    }
    code.visitMethodInsn(
        Opcodes.INVOKESTATIC,
        Type.getInternalName(event.getDeclaringClass()),
        Modifier.isStatic(event.getModifiers())
            ? event.getName()
            : GuardedHooks.PREFIX.concat(event.getName()),
        GuardedHooks.withInts(Type.getMethodDescriptor(event), kind >= 0 ? 1 : 0),
        false);
  }
}
