package io.poolscope.kind.threadpool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.poolscope.kind.JdkCallees;
import io.poolscope.kind.forkjoin.ForkJoinWeaving;
import io.poolscope.kind.future.CompletableFutureWeaving;
import io.poolscope.kind.future.FutureTaskWeaving;
import io.poolscope.kind.scheduled.SchedulerWeaving;
import io.poolscope.weave.ClassPlan;
import io.poolscope.weave.Weaving;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Weaves this JDK's classes after adding to them, or taking from them, what another agent might.
 */
class ForeignCallsTest {
  private static final String FOREIGN = "other/Agent";

  static Stream<Arguments> targets() {
    return Stream.of(
        arguments("ThreadPoolExecutor", new ThreadPoolWeaving()),
        arguments("ScheduledThreadPoolExecutor", new SchedulerWeaving()),
        arguments("ThreadPoolExecutor$CallerRunsPolicy", new RejectionPolicyWeaving()),
        arguments("ThreadPoolExecutor$DiscardOldestPolicy", new RejectionPolicyWeaving()),
        arguments("FutureTask", new FutureTaskWeaving()),
        arguments("CompletableFuture", new CompletableFutureWeaving()),
        arguments("ForkJoinPool", new ForkJoinWeaving(0, true)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("targets")
  void callsWithAnotherOwnerOrDescriptorArePassedOver(String name, Weaving weaving)
      throws IOException {
    ClassReader original = jdkClass(name);
    ClassReader changed =
        rewrite(
            original,
            (call, code) -> {
              emit(code, FOREIGN, call.getName(), call.getDesc());
              emit(code, call.getOwner(), call.getName(), "(L" + FOREIGN + ";)V");
              emit(code, call);
            });

    List<Handle> woven = calls(weave(weaving, changed));

    woven.removeIf(call -> call.toString().contains(FOREIGN));
    assertThat(woven).isEqualTo(calls(weave(weaving, original))).isNotEqualTo(calls(original));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("targets")
  void aRepeatedCallAddsNoHook(String name, Weaving weaving) throws IOException {
    ClassReader original = jdkClass(name);
    List<Handle> hooks = hooks(weave(weaving, original));
    Set<Handle> refused = new LinkedHashSet<>();

    for (Handle repeated : new LinkedHashSet<>(calls(original))) {
      ClassReader changed = withCopies(original, repeated, 2);
      try {
        assertThat(hooks(weave(weaving, changed))).as("with two of %s", repeated).isEqualTo(hooks);
      } catch (IllegalStateException refusal) {
        assertThat(refusal).hasMessageContaining("the number of its calls of");
        refused.add(repeated);
      }
    }

    assertThat(refused).isNotEmpty();
  }

  @Test
  void aMissingCallIsNamed() throws IOException {
    Handle offer =
        new Handle(
            Opcodes.H_INVOKESTATIC, JdkCallees.QUEUE, "offer", "(Ljava/lang/Object;)Z", false);
    ClassReader changed = withCopies(jdkClass("ThreadPoolExecutor"), offer, 0);

    assertThatIllegalStateException()
        .isThrownBy(() -> weave(new ThreadPoolWeaving(), changed))
        .withMessage(
            "its method execute has changed: the number of its calls of offer is 0, not 1");
  }

  private static ClassReader jdkClass(String name) throws IOException {
    return new ClassReader("java.util.concurrent." + name);
  }

  private static ClassReader weave(Weaving weaving, ClassReader type) {
    ClassPlan plan = new ClassPlan();
    weaving.plan(type.getClassName(), type.getSuperName(), plan);
    return new ClassReader(Objects.requireNonNull(plan.applyTo(type)));
  }

  private static ClassReader withCopies(ClassReader type, Handle chosen, int copies) {
    return rewrite(
        type,
        (call, code) -> {
          for (int i = 0; i < (call.equals(chosen) ? copies : 1); i++) {
            emit(code, call);
          }
        });
  }

  private static List<Handle> hooks(ClassReader type) {
    List<Handle> hooks = calls(type);
    hooks.removeIf(call -> !call.getOwner().endsWith("Hooks"));
    return hooks;
  }

  private static List<Handle> calls(ClassReader type) {
    List<Handle> calls = new ArrayList<>();
    rewrite(type, (call, code) -> calls.add(call));
    return calls;
  }

  /** The result is only read, never run, so it need not be valid. */
  private static ClassReader rewrite(ClassReader type, BiConsumer<Handle, MethodVisitor> atCall) {
    ClassWriter writer = new ClassWriter(0);
    type.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String method, String descriptor, String signature, String[] thrown) {
            return new MethodVisitor(
                Opcodes.ASM9, super.visitMethod(access, method, descriptor, signature, thrown)) {
              @Override
              public void visitMethodInsn(
                  int opcode, String owner, String name, String called, boolean onInterface) {
                atCall.accept(new Handle(Opcodes.H_INVOKESTATIC, owner, name, called, false), mv);
              }
            };
          }
        },
        ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    return new ClassReader(writer.toByteArray());
  }

  private static void emit(MethodVisitor code, Handle call) {
    emit(code, call.getOwner(), call.getName(), call.getDesc());
  }

  private static void emit(MethodVisitor code, String owner, String name, String descriptor) {
    code.visitMethodInsn(Opcodes.INVOKESTATIC, owner, name, descriptor, false);
  }
}
