package io.poolscope.weave;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Reads from a class file what no stack tells about the lines of a method. */
public final class MethodLines {
  private MethodLines() {}

  /** It tells two lambdas apart. Null if the class file cannot be read or has no line numbers. */
  public static @Nullable Integer firstLine(Class<?> type, String method) {
    List<Integer> lines = new ArrayList<>();
    visit(
        type,
        method,
        access ->
            new MethodVisitor(Opcodes.ASM9) {
              @Override
              public void visitLineNumber(int line, Label start) {
                lines.add(line);
              }
            });
    return lines.isEmpty() ? null : Collections.min(lines);
  }

  /**
   * Where the method took the monitor that it holds at this line, which in a synchronized method is
   * that line. Null if it holds none.
   */
  public static @Nullable Integer monitorLine(Class<?> type, String method, int line) {
    List<MonitorRegions> overloads = new ArrayList<>();
    visit(
        type,
        method,
        access -> {
          MonitorRegions regions = new MonitorRegions((access & Opcodes.ACC_SYNCHRONIZED) != 0);
          overloads.add(regions);
          return regions;
        });
    return overloads.stream()
        .map(regions -> regions.entryOf(line))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /**
   * Each method of this name gets a visitor, by its access flags. None does if the class file
   * cannot be read.
   */
  private static void visit(Class<?> type, String method, IntFunction<MethodVisitor> visitors) {
    try (InputStream in =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      new ClassReader(in)
          .accept(
              new ClassVisitor(Opcodes.ASM9) {
                @Override
                public @Nullable MethodVisitor visitMethod(
                    int access,
                    String name,
                    String descriptor,
                    String signature,
                    String[] exceptions) {
                  return name.equals(method) ? visitors.apply(access) : null;
                }
              },
              ClassReader.SKIP_FRAMES);
    } catch (IOException | RuntimeException ignored) {
      // Its lines stay unknown.
    }
  }
}
