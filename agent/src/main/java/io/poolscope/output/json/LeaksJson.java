package io.poolscope.output.json;

import static java.util.Collections.emptyList;

import io.poolscope.model.Leftover;
import io.poolscope.model.LeftoverKind;
import io.poolscope.model.Snapshot;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The answer of /leaks. */
public final class LeaksJson extends Document {
  public List<Entry> leaks = emptyList();
  public List<Entry> caches = emptyList();

  LeaksJson() {}

  public LeaksJson(Snapshot snapshot) {
    Predicate<Leftover> isCache = leftover -> leftover.kind == LeftoverKind.CACHE;
    leaks = each(only(snapshot.leftovers, isCache.negate()), Entry::new);
    caches = each(only(snapshot.leftovers, isCache), Entry::new);
  }

  public static final class Entry extends Document {
    public @Nullable String pool;
    public @Nullable String task;
    public @Nullable String threadLocal;
    public @Nullable String mdcKey;
    public @Nullable String valueType;
    public @Nullable String setAt;
    public @Nullable String kind;
    public @Nullable Long count;

    Entry() {}

    Entry(Leftover leftover) {
      pool = leftover.pool;
      task = leftover.task;
      threadLocal = leftover.threadLocal;
      mdcKey = leftover.mdcKey;
      valueType = leftover.valueType;
      setAt = leftover.setAt;
      kind = leftover.kind.id();
      count = leftover.count;
    }
  }
}
