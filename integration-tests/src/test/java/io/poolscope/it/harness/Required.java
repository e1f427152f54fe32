package io.poolscope.it.harness;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** What a test needs of the machine. Without it the test is skipped, or fails when CI=true. */
public final class Required {
  static final boolean CI = "true".equals(System.getenv("CI"));

  private Required() {}

  /** Finds a program on the PATH, or else in one of the folders given. */
  public static Path program(String name, Path... otherFolders) {
    Stream<Path> path =
        Pattern.compile(File.pathSeparator).splitAsStream(System.getenv("PATH")).map(Path::of);
    Optional<Path> found =
        Stream.concat(path, Stream.of(otherFolders))
            .map(folder -> folder.resolve(name))
            .filter(Files::isExecutable)
            .findFirst();
    that(found.isPresent(), name + " is not on the PATH");
    return found.orElseThrow();
  }

  public static void that(boolean present, String whatIsMissing) {
    if (!present && CI) {
      throw new AssertionError(whatIsMissing + ", and CI=true allows no skipped test");
    }
    Assumptions.assumeTrue(present, whatIsMissing);
  }
}
