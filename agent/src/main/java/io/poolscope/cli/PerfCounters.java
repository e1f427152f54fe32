package io.poolscope.cli;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.poolscope.local.LocalProcess;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * The counters that jstat shows. HotSpot keeps them in a file, and no diagnostic command prints
 * them.
 */
final class PerfCounters {
  private static final int MAX_BYTES = 4 << 20;

  // Where the fields are, in the file's header and in an entry.
  private static final int BYTE_ORDER = 4;
  private static final int FIRST_ENTRY = 24;
  private static final int ENTRIES = 28;
  private static final int NAME = 4;
  private static final int TYPE = 12;
  private static final int VALUE = 16;

  private final Map<String, Long> numbers = new HashMap<>();
  private final Map<String, String> texts = new HashMap<>();

  private PerfCounters() {}

  /** The time that the JVM has stood still for collections so far, or NaN if it does not tell. */
  static double pauseSeconds(LocalProcess jvm) {
    PerfCounters counters = new PerfCounters();
    try {
      for (Path temporary : jvm.temporaryFolders()) {
        counters.readUnder(temporary, jvm);
      }
    } catch (IOException | IndexOutOfBoundsException unreadable) {
      return Double.NaN;
    }
    return counters.pauseSeconds();
  }

  private void readUnder(Path temporary, LocalProcess jvm) throws IOException {
    try (DirectoryStream<Path> users = Files.newDirectoryStream(temporary, "hsperfdata_*")) {
      for (Path folder : users) {
        Path file = folder.resolve(Long.toString(jvm.innerPid()));
        if (Files.isRegularFile(file, NOFOLLOW_LINKS)
            && jvm.owns(file)
            && Files.size(file) <= MAX_BYTES) {
          read(ByteBuffer.wrap(Files.readAllBytes(file)));
        }
      }
    }
  }

  private double pauseSeconds() {
    Long frequency = numbers.get("sun.os.hrt.frequency");
    // Shenandoah counts its concurrent cycles with its pauses.
    if (frequency == null
        || texts.getOrDefault("sun.gc.collector.0.name", "").startsWith("Shenandoah")) {
      return Double.NaN;
    }
    return numbers.entrySet().stream()
            .filter(counter -> counter.getKey().matches("sun\\.gc\\.collector\\.\\d+\\.time"))
            .mapToDouble(Map.Entry::getValue)
            .sum()
        / frequency;
  }

  private void read(ByteBuffer file) {
    file.order(file.get(BYTE_ORDER) == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    int entry = file.getInt(FIRST_ENTRY);
    for (int left = file.getInt(ENTRIES); left > 0 && file.getInt(entry) > 0; left--) {
      String name = textAt(file, entry + file.getInt(entry + NAME));
      int value = entry + file.getInt(entry + VALUE);
      if (file.get(entry + TYPE) == 'J') {
        numbers.put(name, file.getLong(value));
      } else {
        texts.put(name, textAt(file, value));
      }
      entry += file.getInt(entry);
    }
  }

  private static String textAt(ByteBuffer file, int start) {
    StringBuilder text = new StringBuilder();
    for (int at = start; file.get(at) != 0; at++) {
      text.append((char) file.get(at));
    }
    return text.toString();
  }
}
