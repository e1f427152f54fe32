package io.poolscope.log;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PrintableTest {
  @Test
  void showsWhatWouldActOnATerminal() {
    assertThat(Printable.line("a\033[2J\r\n\u202e订单")).isEqualTo("a\\u001b[2J\\r\\n\\u202e订单");
  }

  @Test
  void keepsAStacksShapeButNoLineCanPassForAnEntry() {
    assertThat(Printable.lines("boom\n[poolscope] listening\r\n\tat X\n", "  ").lines())
        .containsExactly("boom", "  [poolscope] listening", "  \tat X");
  }

  @Property(seed = "1", tries = 200)
  void noControlCharacterSurvives(@ForAll String text) {
    assertThat(Printable.line(text).chars().filter(Character::isISOControl)).isEmpty();
  }
}
