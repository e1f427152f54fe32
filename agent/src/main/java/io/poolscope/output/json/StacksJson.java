package io.poolscope.output.json;

import static java.util.Collections.emptyList;

import io.poolscope.model.Activity;
import io.poolscope.model.Figures;
import io.poolscope.model.FrameText;
import io.poolscope.model.History;
import io.poolscope.model.HistoryPoint;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Profile;
import io.poolscope.model.Samples;
import io.poolscope.model.Snapshot;
import io.poolscope.model.StackShare;
import io.poolscope.model.ThreadGroupSnapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The answer of /stacks: where threads at work have lately been. */
public final class StacksJson extends Document {
  static final int MAX_WHOLE_STACKS = 1000;

  private static final int SECONDS = 60;

  public List<Frame> frames = new ArrayList<>();
  public List<Stack> stacks = emptyList();

  /** Of the pools and groups whose names are wanted. */
  public StacksJson(Snapshot snapshot, Predicate<String> wanted) {
    List<Weighed> all = weigh(snapshot, wanted);
    all.sort(Comparator.comparingDouble(each -> -each.threads));
    Map<String, Integer> indexes = new HashMap<>();
    Map<List<Object>, Stack> merged = new LinkedHashMap<>();
    for (Weighed each : all) {
      Activity activity = each.activity;
      boolean whole = merged.size() < MAX_WHOLE_STACKS && !activity.stack.isEmpty();
      List<String> texts = whole ? withoutLambdaClasses(activity.stack) : lineAndEntry(activity);
      Stack stack =
          merged.computeIfAbsent(
              Arrays.asList(each.row, activity.cause, activity.path.entry, texts),
              key -> new Stack(each, whole, index(texts, activity, snapshot.samples, indexes)));
      stack.threads = Objects.requireNonNull(rounded(stack.threads + each.threads));
    }
    stacks = new ArrayList<>(merged.values());
  }

  /** Their names hold an address, and the lambda's own frame is next to them. */
  private static List<String> withoutLambdaClasses(List<String> stack) {
    return stack.stream().filter(frame -> !frame.contains("$$Lambda")).collect(Collectors.toList());
  }

  private static List<String> lineAndEntry(Activity activity) {
    return Stream.of(activity.frame, activity.path.entry)
        .filter(Objects::nonNull)
        .distinct()
        .collect(Collectors.toList());
  }

  private int[] index(
      List<String> topFirst, Activity activity, Samples samples, Map<String, Integer> indexes) {
    int[] outermostFirst = new int[topFirst.size()];
    for (int i = 0; i < outermostFirst.length; i++) {
      String text = topFirst.get(outermostFirst.length - 1 - i);
      outermostFirst[i] = indexes.computeIfAbsent(text, key -> frames.size());
      if (outermostFirst[i] == frames.size()) {
        frames.add(
            new Frame(
                text,
                activity.path.frames.contains(text)
                    || text.equals(activity.path.entry)
                    || samples.application.contain(FrameText.className(text))));
      }
    }
    return outermostFirst;
  }

  private static List<Weighed> weigh(Snapshot snapshot, Predicate<String> wanted) {
    List<Weighed> all = new ArrayList<>();
    for (PoolSnapshot pool : snapshot.pools) {
      Profile profile = snapshot.samples.profile(pool.name);
      if (wanted.test(pool.name) && !profile.stacks.isEmpty()) {
        long loops = pool.workers.stream().filter(profile::awaitsWork).count();
        weigh(
            pool.name, profile.stacks, meanActive(pool.history, pool.threads.active) - loops, all);
      }
    }
    for (ThreadGroupSnapshot group : snapshot.samples.census.groups) {
      if (wanted.test(group.name) && !snapshot.samples.census.pools.containsKey(group.name)) {
        weigh(group.name, group.stacks, meanActive(group.history, group.working), all);
      }
    }
    return all;
  }

  private static void weigh(
      String row, List<StackShare> shares, double threads, List<Weighed> all) {
    if (threads > 0) {
      shares.forEach(part -> all.add(new Weighed(row, part.activity, part.share * threads)));
    }
  }

  /** Weighed as the stacks are. Rows are sampled at different rates, so their counts won't do. */
  private static double meanActive(History history, @Nullable Integer now) {
    List<HistoryPoint> lately = history.last(SECONDS);
    double sum = 0;
    double weights = 0;
    for (int age = 0; age < lately.size(); age++) {
      float active = lately.get(lately.size() - 1 - age).active;
      if (active >= 0) {
        sum += active * StackShare.weightAfter(1000L * age);
        weights += StackShare.weightAfter(1000L * age);
      }
    }
    return weights == 0 ? (double) Figures.orZero(now) : sum / weights;
  }

  private static final class Weighed {
    final String row;
    final Activity activity;
    final double threads;

    Weighed(String row, Activity activity, double threads) {
      this.row = row;
      this.activity = activity;
      this.threads = threads;
    }
  }

  public static final class Frame extends Document {
    public String frame;
    public boolean application;

    Frame(String frame, boolean application) {
      this.frame = frame;
      this.application = application;
    }
  }

  public static final class Stack extends Document {
    public String pool;
    public double threads;
    public String cause;
    public @Nullable String entry;
    public boolean whole;
    public int[] frames;

    Stack(Weighed first, boolean whole, int[] frames) {
      pool = first.row;
      cause = first.activity.cause.id();
      entry = first.activity.path.entry;
      this.whole = whole;
      this.frames = frames;
    }
  }
}
