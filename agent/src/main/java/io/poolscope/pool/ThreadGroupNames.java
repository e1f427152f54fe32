package io.poolscope.pool;

import io.poolscope.jvm.Frames;
import io.poolscope.jvm.Threads;
import io.poolscope.task.TaskType;
import io.poolscope.task.Tasks;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Names the group of a thread that is in no pool. A request may have put its text into the thread's
 * name, so all but the first word counts only if the thread's own code could have written it. It is
 * fit for a hook.
 */
public final class ThreadGroupNames {
  /** The group of the agent's own threads. */
  public static final String AGENT = "poolscope";

  private static final Pattern SAYS_NOTHING =
      Pattern.compile("(?:Thread|GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)?");

  /** The digits in "h2" and "log4j" are none. */
  private static final Pattern COUNTER =
      Pattern.compile("(?<![\\p{L}\\d])\\d+|(?<=\\p{L}{2})\\d+(?![\\p{L}\\d])|\\d[^\\p{L}]*$");

  /** A pool and a role in it, as in "XNIO-1 task-2", are as good as one word. */
  private static final Pattern NUMBERED_TWICE = Pattern.compile("^(\\S+-\\d+) (\\p{L}+-\\d+)$");

  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\d._#$-]+");
  private static final String OF_A_REQUEST = "/?=&@";

  // Made of JDK types, so that no class of the application pins the agent.
  private static final ClassValue<AtomicReference<@Nullable Set<String>>> WORDS_IN_CODE =
      new ClassValue<AtomicReference<@Nullable Set<String>>>() {
        @Override
        protected AtomicReference<@Nullable Set<String>> computeValue(Class<?> type) {
          return new AtomicReference<>();
        }
      };

  private ThreadGroupNames() {}

  public static boolean isOfAgent(Thread thread) {
    return thread.getName().startsWith(AGENT + "-");
  }

  /** A quick look, for whether the thread's code may have to name its group. */
  public static boolean maySayNothing(String name) {
    return name.isEmpty()
        || name.startsWith("Thread-")
        || Character.isDigit(name.charAt(0))
        || name.indexOf('/') >= 0;
  }

  public static String of(Thread thread) {
    if (isOfAgent(thread)) {
      return AGENT;
    }
    String pattern = byName(thread.getName(), word -> couldWrite(thread, word));
    return pattern == null ? afterCode(thread) : pattern;
  }

  /** Null if the name says nothing. The test is for each word after the first. */
  public static @Nullable String byName(String threadName, Predicate<String> isOfItsCode) {
    String given =
        NUMBERED_TWICE.matcher(PoolNames.withoutRandomParts(threadName)).replaceFirst("$1-$2");
    String name = COUNTER.matcher(given).replaceAll("");
    String pattern = PoolNames.clean(name.substring(0, trustedLength(name, isOfItsCode)));
    return SAYS_NOTHING.matcher(pattern).matches() ? null : pattern;
  }

  private static int trustedLength(String name, Predicate<String> isOfItsCode) {
    int end = 0;
    for (Matcher word = WORD.matcher(name); word.find(); end = word.end()) {
      boolean ofRequest = isOfRequest(name, word.start() - 1) || isOfRequest(name, word.end());
      if (ofRequest || (end > 0 && !isOfItsCode.test(word.group()))) {
        break;
      }
    }
    return end;
  }

  private static boolean isOfRequest(String name, int index) {
    return index >= 0 && index < name.length() && OF_A_REQUEST.indexOf(name.charAt(index)) >= 0;
  }

  private static boolean couldWrite(Thread thread, String word) {
    Object code = codeOf(thread);
    if (Frames.isJdk(code.getClass().getName())) {
      // The JVM's own threads, such as "Signal Dispatcher", are in the root group.
      ThreadGroup group = thread.getThreadGroup();
      return group != null && group.getName().equals("system");
    }
    AtomicReference<@Nullable Set<String>> known = WORDS_IN_CODE.get(code.getClass());
    Set<String> words = known.get();
    if (words == null) {
      words = new HashSet<>();
      ThreadNames.addWordsOf(new FactoryTexts(code, null, Collections.singleton(thread)), words);
      known.set(words);
    }
    return ThreadNames.isMadeOf(word, words);
  }

  private static Object codeOf(Thread thread) {
    Object task = Threads.taskOf(thread);
    return task == null ? thread : Tasks.withoutFuture(task);
  }

  private static String afterCode(Thread thread) {
    Object code = codeOf(thread);
    // Such a stage lets go of its function as it starts.
    if (code.getClass().getName().startsWith("java.util.concurrent.CompletableFuture$")) {
      return "CompletableFuture";
    }
    TaskType type = Tasks.typeOf(code);
    return PoolNames.clean(
        type == TaskType.OTHER ? Frames.simpleName(code.getClass().getName()) : type.shortName());
  }
}
