package io.poolscope.pool;

import io.poolscope.jvm.Frames;
import io.poolscope.jvm.Threads;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells what a pool's factory called threads that have run tasks since. A task may have put a
 * request's text into the name, so a word counts only if the factory could have written it.
 */
public final class ThreadNames {
  private static final Pattern WORD =
      Pattern.compile("\\p{Lu}+(?!\\p{Ll})|\\p{L}[\\p{L}&&[^\\p{Lu}]]*");
  private static final Pattern PLACEHOLDER = Pattern.compile("%[\\d$]*[ds]");
  private static final Pattern UP_TO_COUNTER = Pattern.compile("\\D*\\d+(?=\\D)");

  /** A constant with one of these is for requests, though it stands in the factory's class. */
  private static final Pattern OF_A_REQUEST = Pattern.compile("[/?=&@]");

  private ThreadNames() {}

  /** Null if there is no thread. */
  public static @Nullable String asMade(
      Collection<Thread> threads, Object pool, @Nullable Object factory) {
    if (threads.isEmpty()) {
      return null;
    }
    FactoryTexts texts = new FactoryTexts(pool, factory, threads);
    Set<String> words = new HashSet<>();
    texts.held.forEach(text -> addWords(text, words));
    List<String> names = explained(threads, words, false);
    if (2 * names.size() <= threads.size()) {
      addWordsOf(texts, words);
      names = explained(threads, words, true);
    }
    return names.isEmpty() ? fromFactory(factory, texts) : PoolNames.typicalName(names);
  }

  /** Adds the words of the constants in their code. */
  static void addWordsOf(FactoryTexts texts, Set<String> words) {
    for (String constant : texts.constants()) {
      if (!OF_A_REQUEST.matcher(constant).find()) {
        addWords(constant, words);
      }
    }
  }

  private static void addWords(String text, Set<String> words) {
    for (Matcher word = WORD.matcher(PLACEHOLDER.matcher(text).replaceAll(" ")); word.find(); ) {
      words.add(word.group());
    }
  }

  /**
   * The names that are made of these words, and if asked the beginnings up to a counter that are.
   */
  private static List<String> explained(
      Collection<Thread> threads, Set<String> words, boolean beginnings) {
    List<String> names = new ArrayList<>();
    for (Thread thread : threads) {
      String name = PoolNames.withoutRandomParts(thread.getName());
      Matcher counter = UP_TO_COUNTER.matcher(name);
      if (isMadeOf(name, words)) {
        names.add(name);
      } else if (beginnings && counter.lookingAt() && isMadeOf(counter.group(), words)) {
        names.add(counter.group());
      }
    }
    return names;
  }

  static boolean isMadeOf(String name, Set<String> words) {
    Set<String> used = new HashSet<>();
    addWords(name, used);
    return words.containsAll(used) && (!used.isEmpty() || name.isEmpty());
  }

  /** What the factory is likely to call a thread. Empty if nothing tells. */
  public static String byFactory(Object factory) {
    return fromFactory(factory, new FactoryTexts(factory, factory, Collections.emptyList()));
  }

  /** For a pool whose threads have all been renamed. */
  private static String fromFactory(@Nullable Object factory, FactoryTexts texts) {
    if (texts.own.size() == 1) {
      return PLACEHOLDER.matcher(texts.own.get(0)).replaceAll("") + "1";
    }
    String type = factory == null ? "" : factory.getClass().getName();
    return Frames.isJdk(type) ? "" : Frames.simpleName(type);
  }

  /** A virtual thread may have no name, and then goes by its id. */
  public static String shown(Thread thread) {
    return thread.getName().isEmpty() ? "#" + Threads.idOf(thread) : thread.getName();
  }
}
