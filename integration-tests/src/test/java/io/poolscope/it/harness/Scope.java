package io.poolscope.it.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** The children and the scratch folder of one test, or those that one test class shares. */
final class Scope implements AutoCloseable {
  private final List<Child> children = new CopyOnWriteArrayList<>();
  private final Path folder;

  Scope() {
    try {
      // Outside the checkout, which the other user of some tests may not be allowed to enter.
      folder = Files.createTempDirectory("test-of-poolscope").toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Path folder() {
    return folder;
  }

  List<Child> children() {
    return children;
  }

  Child spawn(List<String> command, Map<String, String> environment, Duration deadline) {
    Child child = new Child(command, environment, folder, deadline);
    children.add(child);
    return child;
  }

  @Override
  public void close() throws IOException {
    children.forEach(Child::close);
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
