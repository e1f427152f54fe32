package io.poolscope.lincheck;

import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.LinChecker;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.kotlinx.lincheck.strategy.managed.modelchecking.ModelCheckingOptions;

/**
 * Runs Lincheck's model checker. It has a fixed seed and tries the interleavings with the fewest
 * switches first. It takes memory for sequentially consistent, so a missing fence goes unseen.
 */
public final class Interleavings {
  private static final int EFFORT = Integer.getInteger("lincheck.effort", 1);
  private static final int USUAL_COUNT = 500;

  /** Above the longest honest loop, which walks the task types of a full pool. */
  private static final int TURNS_OF_A_SPIN = 1000;

  private Interleavings() {}

  public static void check(Class<? extends Race> race) {
    check(race, USUAL_COUNT);
  }

  public static void check(Class<? extends Race> race, int count) {
    List<List<Actor>> threads =
        Stream.of("first", "second", "third")
            .map(name -> method(race, name))
            .filter(method -> method.getDeclaringClass() != Race.class)
            .map(method -> List.of(new Actor(method, List.of())))
            .toList();
    // As a last operation, since Lincheck ignores the validation function of a custom scenario.
    Actor verify = new Actor(method(race, "verify"), List.of());
    LinChecker.check(
        race,
        options(count)
            .iterations(0)
            .addCustomScenario(new ExecutionScenario(List.of(), threads, List.of(verify), null))
            .verifier(NothingThrown.class)
            .minimizeFailedScenario(false));
  }

  /** They also fail a thread that takes a lock, or spins until another has moved. */
  public static ModelCheckingOptions options(int count) {
    return new ModelCheckingOptions()
        .invocationsPerIteration(count * EFFORT)
        .hangingDetectionThreshold(TURNS_OF_A_SPIN)
        .checkObstructionFreedom(true);
  }

  private static Method method(Class<?> race, String name) {
    try {
      return race.getMethod(name);
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(e);
    }
  }
}
