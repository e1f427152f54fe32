package io.poolscope.jvm;

import io.poolscope.memory.Store;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Entries found by the identity of an object that they hold weakly. One object may have several,
 * oldest first.
 *
 * <p>Any thread may call anything, and none waits: a bucket is an array that is never changed, only
 * swapped by compare-and-set. Entries of collected objects stay until {@link #sweep}.
 */
public final class WeakTable<E extends WeakTable.Entry> {
  /** Each change copies a bucket, and all entries of one object lie in one. */
  private static final int MAX_BUCKET = 256;

  private final AtomicReferenceArray<Entry @Nullable []> buckets;
  private final int mask;
  private final AtomicInteger size = new AtomicInteger();
  private final Store store;
  private final int bytesEach;

  /** The entry must not reach its object, or that is never collected. */
  public static class Entry extends WeakReference<Object> {
    private int hash;

    public Entry(@Nullable Object key) {
      super(key);
    }

    /** The identity hash of the object, once the entry has been added. */
    public final int keyHash() {
      return hash;
    }
  }

  /** For a table that something else keeps small. */
  public WeakTable(int bucketCount) {
    this(bucketCount, Store.POOLS, 0);
  }

  /** The bucket count is a power of two. */
  public WeakTable(int bucketCount, Store store, int bytesEach) {
    this.store = store;
    this.bytesEach = bytesEach;
    buckets = new AtomicReferenceArray<>(bucketCount);
    mask = bucketCount - 1;
  }

  public int size() {
    return size.get();
  }

  public @Nullable E find(Object key) {
    int hash = System.identityHashCode(key);
    return find(buckets.get(hash & mask), key, hash);
  }

  /** Returns false if there is no room: in the store, or for an object with hundreds of entries. */
  public boolean add(Object key, E entry) {
    Entry[] bucket = buckets.get(System.identityHashCode(key) & mask);
    return (bucket == null || bucket.length < MAX_BUCKET)
        && insertIfRoom(key, entry, false) != null;
  }

  /** Returns the entry that the object has afterwards, or null if the store has no room. */
  public @Nullable E addIfAbsent(Object key, E entry) {
    E present = find(key);
    return present != null ? present : insertIfRoom(key, entry, true);
  }

  /** Removes the object's newest entry. */
  public void takeNewest(Object key) {
    Entry[] bucket = buckets.get(System.identityHashCode(key) & mask);
    for (int i = bucket == null ? -1 : bucket.length - 1; bucket != null && i >= 0; i--) {
      if (bucket[i].get() == key && remove(cast(bucket[i]))) {
        return;
      }
    }
  }

  /** Removes the object's oldest entry. Of two threads, only one gets it. */
  public @Nullable E take(Object key) {
    E entry;
    do {
      entry = find(key);
    } while (entry != null && !remove(entry));
    return entry;
  }

  public boolean remove(E entry) {
    int index = ((Entry) entry).hash & mask;
    while (true) {
      Entry[] bucket = buckets.get(index);
      int at = bucket == null ? -1 : Arrays.asList(bucket).indexOf(entry);
      if (bucket == null || at < 0) {
        return false;
      }
      Entry[] rest = Arrays.copyOf(bucket, bucket.length - 1);
      System.arraycopy(bucket, at + 1, rest, at, rest.length - at);
      if (buckets.compareAndSet(index, bucket, rest.length == 0 ? null : rest)) {
        size.decrementAndGet();
        store.release(bytesEach);
        return true;
      }
    }
  }

  /** Shows every entry to the test, and removes those that it accepts. */
  public void sweep(Predicate<? super E> finished) {
    for (int i = 0; i <= mask && size.get() > 0; i++) {
      Entry[] bucket = buckets.get(i);
      for (int j = 0; bucket != null && j < bucket.length; j++) {
        if (finished.test(cast(bucket[j]))) {
          remove(cast(bucket[j]));
        }
      }
    }
  }

  public void sweep() {
    sweep(entry -> entry.get() == null);
  }

  private @Nullable E insertIfRoom(Object key, E entry, boolean unique) {
    if (!store.reserve(bytesEach)) {
      return null;
    }
    E present = null;
    try {
      present = insert(key, entry, unique);
      return present;
    } finally {
      if (present != entry) {
        store.release(bytesEach);
      }
    }
  }

  private E insert(Object key, E entry, boolean unique) {
    int hash = System.identityHashCode(key);
    ((Entry) entry).hash = hash;
    while (true) {
      Entry[] bucket = buckets.get(hash & mask);
      E present = unique ? find(bucket, key, hash) : null;
      if (present != null) {
        return present;
      }
      Entry[] longer = bucket == null ? new Entry[1] : Arrays.copyOf(bucket, bucket.length + 1);
      longer[longer.length - 1] = entry;
      if (buckets.compareAndSet(hash & mask, bucket, longer)) {
        size.incrementAndGet();
        return entry;
      }
    }
  }

  private @Nullable E find(Entry @Nullable [] bucket, Object key, int hash) {
    for (int i = 0; bucket != null && i < bucket.length; i++) {
      if (bucket[i].hash == hash && bucket[i].get() == key) {
        return cast(bucket[i]);
      }
    }
    return null;
  }

  @SuppressWarnings("unchecked") // Nothing but an E is ever inserted.
  private E cast(Entry entry) {
    return (E) entry;
  }
}
