package io.poolscope.weave;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** Copies a method's bytecode with a plan's steps in it, and locals for what they keep. */
final class WovenMethod extends MethodVisitor {
  private final String owner;
  private final boolean isStatic;
  private final Type[] arguments;
  private final int keptSlot;
  private final MethodPlan plan;
  private final Map<Callee, Integer> calls = new HashMap<>();
  private final Label body = new Label();
  private boolean returns;
  private boolean changed;

  WovenMethod(
      MethodVisitor out,
      String owner,
      int access,
      String descriptor,
      int keptSlot,
      MethodPlan plan) {
    super(Opcodes.ASM9, out);
    this.owner = owner;
    this.isStatic = (access & Opcodes.ACC_STATIC) != 0;
    this.arguments = Type.getArgumentTypes(descriptor);
    this.keptSlot = keptSlot;
    this.plan = plan;
  }

  MethodVisitor code() {
    return mv;
  }

  String owner() {
    return owner;
  }

  int keptSlot() {
    return keptSlot;
  }

  int receiptSlot() {
    return keptSlot + 1;
  }

  MethodPlan plan() {
    return plan;
  }

  int callsOf(Callee callee) {
    return calls.getOrDefault(callee, 0);
  }

  boolean returns() {
    return returns;
  }

  boolean isChanged() {
    return changed;
  }

  void pushArgument(int index) {
    int slot = isStatic ? 0 : 1;
    for (int i = 0; i < index; i++) {
      slot += arguments[i].getSize();
    }
    mv.visitVarInsn(arguments[index].getOpcode(Opcodes.ILOAD), slot);
  }

  @Override
  public void visitCode() {
    super.visitCode();
    mv.visitInsn(Opcodes.ACONST_NULL);
    mv.visitVarInsn(Opcodes.ASTORE, keptSlot);
    if (plan.keepsReceipt()) {
      mv.visitLdcInsn(-1L);
      mv.visitVarInsn(Opcodes.LSTORE, receiptSlot());
    }
    emit(HookCall.Place.ENTRY, null, 0);
    mv.visitLabel(body);
  }

  @Override
  public void visitInsn(int opcode) {
    if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
      returns = true;
      emit(HookCall.Place.RETURN, null, 0);
    }
    super.visitInsn(opcode);
  }

  @Override
  public void visitMethodInsn(
      int opcode, String target, String name, String descriptor, boolean onInterface) {
    for (Callee callee : plan.callees) {
      if (callee.matches(owner, target, name, descriptor)) {
        int index = callsOf(callee);
        calls.put(callee, index + 1);
        emit(HookCall.Place.BEFORE_CALL, callee, index);
        super.visitMethodInsn(opcode, target, name, descriptor, onInterface);
        emit(HookCall.Place.AFTER_CALL, callee, index);
        return;
      }
    }
    super.visitMethodInsn(opcode, target, name, descriptor, onInterface);
  }

  @Override
  public void visitFrame(
      int type, int localCount, Object[] locals, int stackCount, Object[] stack) {
    List<Object> padded = new ArrayList<>();
    int slots = 0;
    for (int i = 0; i < localCount; i++) {
      padded.add(locals[i]);
      slots += Opcodes.LONG.equals(locals[i]) || Opcodes.DOUBLE.equals(locals[i]) ? 2 : 1;
    }
    padded.addAll(Collections.nCopies(keptSlot - slots, Opcodes.TOP));
    padded.add("java/lang/Object");
    if (plan.keepsReceipt()) {
      padded.add(Opcodes.LONG);
    }
    super.visitFrame(type, padded.size(), padded.toArray(), stackCount, stack);
  }

  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    if (plan.hasStepAt(HookCall.Place.THROW)) {
      appendHandler();
    }
    super.visitMaxs(maxStack, maxLocals);
  }

  /** Declared last, so that the method's own handlers go first. */
  private void appendHandler() {
    Label handler = new Label();
    mv.visitTryCatchBlock(body, handler, handler, null);
    mv.visitLabel(handler);
    List<Object> locals = new ArrayList<>();
    if (!isStatic) {
      locals.add(owner);
    }
    for (Type argument : arguments) {
      boolean reference = argument.getSort() >= Type.ARRAY;
      locals.addAll(
          Collections.nCopies(
              argument.getSize(), reference ? argument.getInternalName() : Opcodes.TOP));
    }
    visitFrame(
        Opcodes.F_NEW, locals.size(), locals.toArray(), 1, new Object[] {"java/lang/Throwable"});
    emit(HookCall.Place.THROW, null, 0);
    mv.visitInsn(Opcodes.ATHROW);
  }

  private void emit(HookCall.Place place, @Nullable Callee callee, int index) {
    for (HookCall step : plan.steps) {
      if (step.matches(place, callee, index)) {
        step.emit(this);
        changed = true;
      }
    }
  }
}
