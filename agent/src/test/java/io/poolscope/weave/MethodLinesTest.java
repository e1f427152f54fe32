package io.poolscope.weave;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MethodLinesTest {
  private final Object outer = new Object();
  private final Object inner = new Object();

  private static int line() {
    return new Throwable().getStackTrace()[1].getLineNumber();
  }

  @Test
  void findsTheInnermostBlockAroundALine() {
    int before = line();
    int inOuter;
    int inInner;
    int afterInner;
    synchronized (outer) {
      inOuter = line();
      synchronized (inner) {
        inInner = line();
      }
      afterInner = line();
    }
    int after = line();
    assertThat(
            Stream.of(before, inOuter, inInner, afterInner, after)
                .map(
                    line ->
                        MethodLines.monitorLine(
                            getClass(), "findsTheInnermostBlockAroundALine", line)))
        .containsExactly(null, inOuter - 1, inInner - 1, inOuter - 1, null);
  }

  private synchronized int lookUp() {
    return line();
  }

  private static int lookUp(int offset) {
    return line() + offset;
  }

  @Test
  void tellsASynchronizedMethodFromItsOverload() {
    assertThat(MethodLines.monitorLine(getClass(), "lookUp", lookUp())).isEqualTo(lookUp());
    assertThat(MethodLines.monitorLine(getClass(), "lookUp", lookUp(0))).isNull();
  }
}
