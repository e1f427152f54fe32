package io.poolscope.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "POSIX permissions")
class AgentFileTest {
  private record Jvm(long pid, String startTime, String pidSpace, Path tmp, boolean isOwner)
      implements LocalProcess {
    @Override
    public long innerPid() {
      return pid;
    }

    @Override
    public List<Path> temporaryFolders() {
      return List.of(tmp.resolve("missing"), tmp);
    }

    @Override
    public boolean owns(Path file) {
      return isOwner;
    }

    @Override
    public void handOver(Path file) {}

    @Override
    public String innerPath(Path file) {
      return file.toString();
    }
  }

  @TempDir Path tmp;
  private Jvm jvm;
  private AgentFile published;
  private Path folder;

  @BeforeEach
  void publish() throws IOException {
    LocalProcess self = LocalProcess.self();
    jvm = new Jvm(self.pid(), self.startTime(), "here", tmp, true);
    published =
        AgentFile.publish(jvm, "http://127.0.0.1:1", "t0ken", Map.of("app", "订单\\x\nurl=forged"));
    folder = folders().get(0);
  }

  private List<Path> folders() throws IOException {
    try (Stream<Path> all = Files.list(tmp)) {
      return all.toList();
    }
  }

  @Test
  void isPrivateAndReadsBack() throws IOException {
    assertThat(Files.getPosixFilePermissions(folder))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    assertThat(Files.getPosixFilePermissions(folder.resolve("agent")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    AgentFile found = AgentFile.find(jvm);
    assertThat(found.url()).isEqualTo("http://127.0.0.1:1");
    assertThat(found.token()).isEqualTo("t0ken");
    assertThat(found.option("app")).isEqualTo("订单\\x\nurl=forged");
  }

  @Test
  void carriesTheRequestToDetachAndLeavesNothing() throws IOException {
    assertThat(published.isDetachRequested()).isFalse();
    AgentFile.find(jvm).requestDetach();
    assertThat(published.isDetachRequested()).isTrue();
    published.remove();
    assertThat(tmp).isEmptyDirectory();
  }

  @Test
  void isNotThatOfALaterProcessWithThePid() {
    assertThat(AgentFile.find(new Jvm(jvm.pid, "later", "here", tmp, true))).isNull();
  }

  @Test
  void isNotTrustedFromAnotherOwner() {
    assertThat(AgentFile.find(new Jvm(jvm.pid, jvm.startTime, "here", tmp, false))).isNull();
  }

  @Test
  void isNotTrustedInAnOpenFolder() throws IOException {
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-x---"));
    assertThat(AgentFile.find(jvm)).isNull();
  }

  @Test
  void isNotReachedThroughALink() throws IOException {
    Path elsewhere = Files.move(folder, tmp.resolve("elsewhere"));
    Files.createSymbolicLink(folder, elsewhere);
    assertThat(AgentFile.find(jvm)).isNull();

    Files.delete(folder);
    Files.move(elsewhere, folder);
    Files.createSymbolicLink(
        folder.resolve("agent"), Files.move(folder.resolve("agent"), elsewhere));
    assertThat(AgentFile.find(jvm)).isNull();
  }

  @Test
  void onlyTheFilesOfEndedNeighboursAreRemoved() throws IOException {
    AgentFile killed =
        AgentFile.publish(new Jvm(jvm.pid, "earlier", "here", tmp, true), null, "a", Map.of());
    AgentFile inAnotherContainer =
        AgentFile.publish(new Jvm(jvm.pid, "earlier", "there", tmp, true), null, "b", Map.of());
    AgentFile.removeStale(jvm);
    assertThat(killed.exists()).isFalse();
    assertThat(inAnotherContainer.exists()).isTrue();
    assertThat(published.exists()).isTrue();
  }

  @Test
  void withoutProcFilesAProcessIsKnownByItsStart() throws IOException {
    PortableProcess self = PortableProcess.self();
    assertThat(self.pid()).isEqualTo(ProcessHandle.current().pid());
    assertThat(self.startTime())
        .isEqualTo(ProcessHandle.current().info().startInstant().orElseThrow().toString());
  }
}
