package demo.bench.profile;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** CPU samples, with the agent's sorted by the innermost frame that is its own. */
public final class Profile {
  private static final List<String> AGENT_FRAMES =
      List.of("io/poolscope/", "java/util/concurrent/Poolscope");
  private static final String AGENT_THREAD = "[poolscope-";

  private final Map<String, Long> agentSamples = new HashMap<>();
  private long samples;
  private long compilerSamples;

  private Profile() {}

  /** Each line is {@code [thread tid=1];outermost;innermost count}. */
  static Profile parse(List<String> collapsedStacks) {
    Profile profile = new Profile();
    for (String line : collapsedStacks) {
      int space = line.lastIndexOf(' ');
      profile.add(
          line.substring(0, space).split(";", -1), Long.parseLong(line.substring(space + 1)));
    }
    if (profile.samples == 0) {
      throw new IllegalStateException("the profiler took no sample");
    }
    return profile;
  }

  public static Profile sum(List<Profile> parts) {
    Profile sum = new Profile();
    for (Profile part : parts) {
      sum.samples += part.samples;
      sum.compilerSamples += part.compilerSamples;
      part.agentSamples.forEach((frame, count) -> sum.agentSamples.merge(frame, count, Long::sum));
    }
    return sum;
  }

  public long samples() {
    return samples;
  }

  public double agentPercent() {
    return percent(agentSamples.values().stream().mapToLong(Long::longValue).sum());
  }

  /** A JIT that is still busy swells the whole, and so makes the agent's share look small. */
  public double compilerPercent() {
    return percent(compilerSamples);
  }

  /** The agent's heaviest frames, each with its percentage of all samples. */
  public List<Map.Entry<String, Double>> heaviest(int frames) {
    return agentSamples.entrySet().stream()
        .sorted(Collections.reverseOrder(Map.Entry.comparingByValue()))
        .limit(frames)
        .map(frame -> Map.entry(frame.getKey(), percent(frame.getValue())))
        .toList();
  }

  private void add(String[] stack, long count) {
    samples += count;
    if (stack[0].startsWith("[C1 Compiler") || stack[0].startsWith("[C2 Compiler")) {
      compilerSamples += count;
    }
    agentFrame(stack).ifPresent(frame -> agentSamples.merge(frame, count, Long::sum));
  }

  private static Optional<String> agentFrame(String[] stack) {
    for (int depth = stack.length - 1; depth > 0; depth--) {
      if (AGENT_FRAMES.stream().anyMatch(stack[depth]::startsWith)) {
        return Optional.of(stack[depth].substring(stack[depth].lastIndexOf('/') + 1));
      }
    }
    return stack[0].startsWith(AGENT_THREAD)
        ? Optional.of(stack[0].replaceFirst(" tid=\\d+", ""))
        : Optional.empty();
  }

  private double percent(long count) {
    return 100.0 * count / samples;
  }
}
