package io.poolscope.control;

import io.poolscope.model.AgentInfo;
import io.poolscope.model.Change;
import io.poolscope.output.json.ChangeJson;
import io.poolscope.output.json.Json;
import io.poolscope.output.json.RawJson;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One JSON line for each change. The file is opened for each line, so it can be rotated, and
 * through streams, which an interrupt from the application does not close.
 */
public final class AuditFile {
  static final long MAX_BYTES = 100 << 20;
  private static final int SCHEMA = 1;

  private final @Nullable File file;
  private final Supplier<AgentInfo> agent;
  private volatile @Nullable String problem;

  /** Without a name, it keeps nothing. */
  public AuditFile(@Nullable String name, Supplier<AgentInfo> agent) {
    this.file = name == null ? null : new File(name).getAbsoluteFile();
    this.agent = agent;
  }

  /** Makes the file, so that a wrong path shows before somebody needs a change. */
  public void open() throws IOException {
    if (file != null) {
      write(file, new byte[0]);
    }
  }

  /** Returns when the line is on disk. */
  void append(Change change) throws IOException {
    if (file == null) {
      return;
    }
    AgentInfo info = agent.get();
    RawJson line = new RawJson().with("schema", SCHEMA).with("app", info.app).with("pid", info.pid);
    write(file, Json.bytes(line.withAll(new ChangeJson(change))));
  }

  List<String> degraded() {
    String sentence = problem;
    return sentence == null ? Collections.emptyList() : Collections.singletonList(sentence);
  }

  private synchronized void write(File target, byte[] line) throws IOException {
    try {
      if (target.exists() && !target.isFile()) {
        throw new IOException("it is no regular file");
      }
      if (target.length() >= MAX_BYTES) {
        throw new IOException("it has reached " + (MAX_BYTES >> 20) + " MB; move it away");
      }
      try (FileOutputStream out = new FileOutputStream(target, true)) {
        if (line.length > 0) {
          if (endsInMidLine(target)) {
            out.write('\n');
          }
          out.write(line);
          out.getFD().sync();
        }
      }
      problem = null;
    } catch (IOException | SecurityException failure) {
      problem =
          "The audit file "
              + target
              + " cannot be written ("
              + failure.getMessage()
              + "), so every change but an undo is refused.";
      throw new IOException(problem, failure);
    }
  }

  /** As after a crash or a full disk. */
  private static boolean endsInMidLine(File target) throws IOException {
    try (RandomAccessFile in = new RandomAccessFile(target, "r")) {
      long length = in.length();
      in.seek(Math.max(0, length - 1));
      return length > 0 && in.read() != '\n';
    }
  }
}
