package io.poolscope.weave;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * The lines of one method in which it holds a monitor. A compiler keeps each monitor in a local,
 * which pairs its entry with its exits.
 */
final class MonitorRegions extends MethodVisitor {
  private final boolean isSynchronized;
  private final Set<Integer> lines = new HashSet<>();

  /** The first and the last line of each synchronized block, outer ones first. */
  private final List<int[]> blocks = new ArrayList<>();

  private final Map<Integer, int[]> byLocal = new HashMap<>();
  private int line;
  private int local;

  MonitorRegions(boolean isSynchronized) {
    super(Opcodes.ASM9);
    this.isSynchronized = isSynchronized;
  }

  @Override
  public void visitLineNumber(int number, Label start) {
    line = number;
    lines.add(number);
  }

  @Override
  public void visitVarInsn(int opcode, int index) {
    local = index;
  }

  @Override
  public void visitInsn(int opcode) {
    int[] open = byLocal.get(local);
    if (opcode == Opcodes.MONITORENTER) {
      int[] block = {line, line};
      blocks.add(block);
      byLocal.put(local, block);
    } else if (opcode == Opcodes.MONITOREXIT && open != null) {
      open[1] = Math.max(open[1], line);
    }
  }

  /** The line that took the innermost monitor which is held at this one, or null. */
  @Nullable Integer entryOf(int wanted) {
    Integer entry = isSynchronized ? Integer.valueOf(wanted) : null;
    for (int[] block : blocks) {
      entry = block[0] <= wanted && wanted <= block[1] ? Integer.valueOf(block[0]) : entry;
    }
    return lines.contains(wanted) ? entry : null;
  }
}
