package io.poolscope.output.incident;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.local.PrivateFiles;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IncidentFolderTest {
  private static final Map<String, Object> REPORT = Map.of("schema", 1);

  @TempDir Path folder;

  private static String name(int number) {
    return "incident-20260105T100000Z-backlog-orders-%08x-ended.json".formatted(number);
  }

  private Path old(Path file, int second) throws IOException {
    return Files.setLastModifiedTime(file, FileTime.fromMillis(1000L * second));
  }

  private Path old(String name, String text, int second) throws IOException {
    return old(Files.writeString(folder.resolve(name), text), second);
  }

  @Test
  void theOldestOfOursGoAndNothingElse() throws IOException {
    Path copy = old("copy of " + name(0), "{\"schema\":1}", 0);
    List<Path> others =
        List.of(
            copy,
            old("notes.json", "{}", 0),
            old(name(1000), "mine", 0),
            Files.createSymbolicLink(folder.resolve(name(1001)), copy),
            Files.createDirectory(folder.resolve(name(1002))));
    for (int i = 1; i <= IncidentFolder.MAX_FILES + 1; i++) {
      old(name(i), "{\"schema\":1}", i);
    }

    new IncidentFolder(folder).save(name(500), REPORT);

    assertThat(others).allMatch(Files::exists);
    assertThat(folder.toFile().list())
        .contains(name(3), name(500))
        .doesNotContain(name(1), name(2))
        .hasSize(IncidentFolder.MAX_FILES + others.size());
  }

  @Test
  void largeReportsGoSooner() throws IOException {
    for (int i = 1; i <= 3; i++) {
      Path report = old(name(i), "{\"schema\":1}", 0);
      try (RandomAccessFile sparse = new RandomAccessFile(report.toFile(), "rw")) {
        sparse.setLength(IncidentFolder.MAX_BYTES * 2 / 5);
      }
      old(report, i);
    }

    new IncidentFolder(folder).save(name(4), REPORT);

    assertThat(folder.toFile().list()).containsExactlyInAnyOrder(name(2), name(3), name(4));
  }

  @Test
  void whatAKilledJvmHadBegunIsRemovedAndWhatAnotherIsWritingStays() throws IOException {
    Path abandoned = PrivateFiles.newFolder(folder, ".poolscope-");
    Files.writeString(abandoned.resolve("draft"), "{\"sch");
    old(abandoned, 0);
    Path inUse = PrivateFiles.newFolder(folder, ".poolscope-");

    new IncidentFolder(folder).open();

    assertThat(folder.toFile().list()).containsExactly(inUse.getFileName().toString());
  }
}
