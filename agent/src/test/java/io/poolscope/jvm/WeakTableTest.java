package io.poolscope.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WeakTableTest {
  private final WeakTable<WeakTable.Entry> table = new WeakTable<>(2);

  @Test
  void findsByIdentityAndTakesTheOldestFirst() {
    List<String> key = new ArrayList<>();
    WeakTable.Entry first = new WeakTable.Entry(key);
    WeakTable.Entry second = new WeakTable.Entry(key);
    table.add(key, first);
    table.add(key, second);
    assertThat(table.find(new ArrayList<String>())).isNull();
    assertThat(table.take(key)).isSameAs(first);
    assertThat(table.take(key)).isSameAs(second);
    assertThat(table.take(key)).isNull();
  }

  @Test
  void sweepsTheEntriesOfCollectedObjects() {
    WeakTable.Entry entry = new WeakTable.Entry(this);
    table.add(this, entry);
    table.sweep();
    assertThat(table.size()).isOne();
    entry.clear();
    table.sweep();
    assertThat(table.size()).isZero();
  }

  @Test
  void losesNoEntryUnderContention() {
    long taken =
        IntStream.range(0, 100_000)
            .parallel()
            .filter(
                i -> {
                  Object key = new Object();
                  table.add(key, new WeakTable.Entry(key));
                  return table.take(key) != null;
                })
            .count();
    assertThat(taken).isEqualTo(100_000);
    assertThat(table.size()).isZero();
  }
}
