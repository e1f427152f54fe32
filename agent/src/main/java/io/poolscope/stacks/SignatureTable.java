package io.poolscope.stacks;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The rows of signatures.txt, and which of them name a frame. */
final class SignatureTable {
  private static final int MAX_REMEMBERED_METHODS = 4096;

  private final List<WaitSignature> table = WaitSignature.table();
  private final Map<String, BitSet> rowsByMethod = new HashMap<>();

  /** In the table's order: the rows that name one of the top frames. */
  List<WaitSignature> rows(StackTraceElement[] stack, int frames) {
    BitSet rows = new BitSet();
    for (int i = 0; i < Math.min(frames, stack.length); i++) {
      rows.or(rowsOf(stack[i]));
    }
    return rows.stream().mapToObj(table::get).collect(Collectors.toList());
  }

  boolean any(StackTraceElement frame, Predicate<WaitSignature> test) {
    BitSet rows = rowsOf(frame);
    for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
      if (test.test(table.get(row))) {
        return true;
      }
    }
    return false;
  }

  private BitSet rowsOf(StackTraceElement frame) {
    if (rowsByMethod.size() >= MAX_REMEMBERED_METHODS) {
      rowsByMethod.clear();
    }
    return rowsByMethod.computeIfAbsent(
        "." + frame.getClassName() + "." + frame.getMethodName(),
        method -> {
          BitSet rows = new BitSet();
          for (int row = 0; row < table.size(); row++) {
            rows.set(row, table.get(row).names(method));
          }
          return rows;
        });
  }
}
