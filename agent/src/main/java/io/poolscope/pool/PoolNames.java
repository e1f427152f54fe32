package io.poolscope.pool;

import io.poolscope.jvm.Frames;
import io.poolscope.model.CountedNames;
import io.poolscope.model.PoolOrigin;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Names a pool after its bean, its threads or the code that made it. */
public final class PoolNames {
  private static final int MAX_LENGTH = 100;
  private static final Pattern DEFAULT_THREAD =
      Pattern.compile("((?:pool|ForkJoinPool)-\\d+)-(?:thread|worker)-\\d+|Thread-\\d+");
  private static final Pattern RANDOM_PART =
      Pattern.compile(
          "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|(?:@|\\b0x)\\p{XDigit}{5,}|(?<![\\p{L}\\d])(?=[a-f]*\\d)[0-9a-f]{7,}(?![\\p{L}\\d])|\\d{6,}");

  /** A thread's own number in the middle of its name, a process id, and a host with its port. */
  private static final Pattern VARIES =
      Pattern.compile(
          "(?<=pid=)\\d+|(?<=#)\\d+(?=\\D)|(?<=(?i:^thread)[- ])\\d+(?=\\D)|(?<=[- ]thread[- ])\\d+(?=[- ]+\\p{L})|(\\d+(\\.\\d+){3}|\\[[\\p{XDigit}:]+]|localhost|\\w+(\\.[\\w-]+)+):\\d{2,5}(?!\\d)|\\$\\d+");

  private static final Pattern NUMBERED_POOL = Pattern.compile("-(\\d{1,9})-thread");

  private static final Pattern COUNTERS = Pattern.compile("\\d[^\\p{L}]*$");
  private static final Pattern FORBIDDEN =
      Pattern.compile("-*[^\\p{L}\\p{M}\\p{Nd}._-][^\\p{L}\\p{M}\\p{Nd}]*|-{2,}");
  private static final Pattern LOOSE_ENDS = Pattern.compile("^[._-]+|[._-]+$");

  private PoolNames() {}

  public static PoolOrigin originOf(
      @Nullable String beanName,
      @Nullable String threadName,
      @Nullable Object factory,
      @Nullable StackTraceElement creator) {
    String createdBy = Frames.spellOrNull(creator);
    String bean = clean(beanName == null ? "" : beanName);
    if (!bean.isEmpty()) {
      return new PoolOrigin(bean, true, createdBy);
    }
    String thread = threadName == null ? "" : threadName;
    Matcher byDefault = DEFAULT_THREAD.matcher(thread);
    boolean isDefault = byDefault.matches();
    String stem = isDefault ? "" : stem(thread);
    Matcher numbered = NUMBERED_POOL.matcher(stem);
    if (numbered.find() && PoolCounters.hasCountedTo(Long.parseLong(numbered.group(1)), factory)) {
      stem = CountedNames.withoutNumber(stem);
    }
    if (!stem.isEmpty()) {
      return new PoolOrigin(stem, true, createdBy);
    }
    if (creator != null) {
      return new PoolOrigin(
          clean(
              Frames.simpleName(creator.getClassName())
                  + "."
                  + Frames.sourceMethod(creator.getMethodName())),
          true,
          createdBy,
          true);
    }
    return new PoolOrigin(
        isDefault && byDefault.group(1) != null ? byDefault.group(1) : "pool", false, null);
  }

  /** One of the names of a pool's threads, of the kind that most are. In a tie the shorter wins. */
  static @Nullable String typicalName(Iterable<String> names) {
    Map<String, Integer> votes = new HashMap<>();
    String typical = null;
    int most = 0;
    for (String name : names) {
      int count = votes.getOrDefault(stem(name), 0) + 1;
      votes.put(stem(name), count);
      if (typical == null || count > most || (count == most && name.length() < typical.length())) {
        typical = name;
        most = count;
      }
    }
    return typical;
  }

  private static String stem(String threadName) {
    return clean(
        VARIES
            .matcher(COUNTERS.matcher(withoutRandomParts(threadName)).replaceFirst(""))
            .replaceAll(""));
  }

  static String withoutRandomParts(String threadName) {
    String name = threadName.substring(0, Math.min(threadName.length(), 2 * MAX_LENGTH));
    return RANDOM_PART.matcher(name).replaceAll("");
  }

  /** A name for a pool whose threads, once it has any, may give it a better one. */
  public static PoolOrigin provisional(PoolOrigin origin) {
    return new PoolOrigin(origin.name, false, origin.createdBy);
  }

  /** Leaves letters, digits and {@code ._-}. The tilde is kept for names that the agent adds. */
  public static String clean(String text) {
    int end =
        text.offsetByCodePoints(0, Math.min(MAX_LENGTH, text.codePointCount(0, text.length())));
    return LOOSE_ENDS
        .matcher(FORBIDDEN.matcher(text.substring(0, end)).replaceAll("-"))
        .replaceAll("");
  }
}
