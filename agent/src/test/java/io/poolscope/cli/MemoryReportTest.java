package io.poolscope.cli;

import static io.poolscope.cli.MemoryReport.MB;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Heaps that are too large, or too rare, to start in a test. */
class MemoryReportTest {
  @Test
  void survivorSpacesOfParallelAreNotFree() {
    MemoryReport report =
        report(
            17,
            256,
            "-XX:+UseParallelGC",
            " PSYoungGen      total 58368K, used 25600K [0x0, 0x1, 0x1)",
            "  eden space 29696K, 86% used [0x0,0x1,0x1)",
            "  from space 28672K, 0% used [0x0,0x1,0x1)",
            "  to   space 28672K, 0% used [0x0,0x1,0x1)",
            " ParOldGen       total 175104K, used 174080K [0x0, 0x1, 0x1)",
            " Metaspace       used 296K, committed 512K, reserved 98304K");

    assertThat(report.usedHeap()).isEqualTo(195 * MB);
    assertThat(report.freeHeap()).isEqualTo(5 * MB);
  }

  @Test
  void mediumPagesOfZgcAreNotFree() {
    String heap = " ZHeap           used 412M, capacity 512M, max capacity 512M";

    assertThat(report(11, 512, "-XX:+UseZGC", heap).freeHeap()).isEqualTo(32 * MB);
    assertThat(report(15, 512, "-XX:+UseZGC", heap).freeHeap()).isEqualTo(64 * MB);
    assertThat(report(17, 512, "-XX:+UseZGC", heap).freeHeap()).isEqualTo(84 * MB);
  }

  @Test
  void aLargeHeapNeedsTwoPercent() {
    MemoryReport report =
        report(
            25,
            32_768,
            "-XX:+UseG1GC",
            "garbage-first heap   total reserved 33554432K, committed 33554432K, used 33452032K",
            " region size 16384K, 2 young (32768K), 0 survivors (0K)");

    assertThat(MemoryCheck.shortage(report)).contains("68.0 MB can be allocated", "needs 655.3 MB");
  }

  @Test
  void aMetaspaceWithoutALimitIsNeverShort() {
    MemoryReport report =
        report(
            8,
            256,
            "-XX:MaxMetaspaceSize=18446744073709547520 -XX:+UseG1GC",
            " garbage-first heap   total 81920K, used 40656K",
            " Metaspace       used 3866K, capacity 4644K, committed 4864K, reserved 1056768K");

    assertThat(MemoryCheck.shortage(report)).isNull();
  }

  @Test
  void anUnknownCollectorIsNotTakenForEmpty() {
    assertThat(report(17, 256, "-XX:+UseOtherGC", "Other Heap").isComplete()).isFalse();
    assertThat(new MemoryReport("").isComplete()).isFalse();
  }

  private static MemoryReport report(int release, long megabytes, String flags, String... heap) {
    return new MemoryReport(
        "JDK "
            + release
            + ".0.1\n-XX:MaxHeapSize="
            + megabytes * MB
            + " "
            + flags
            + " \n"
            + String.join("\n", heap));
  }
}
