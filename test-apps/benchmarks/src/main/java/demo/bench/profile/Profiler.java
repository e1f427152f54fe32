package demo.bench.profile;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import demo.bench.jvm.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Starts and stops async-profiler in a child. The folder holds its library for each platform. */
public record Profiler(Path folder) {
  /** Without the debug flag, inlined code is charged to the frame at the nearest safepoint. */
  public List<String> jvmOptions() {
    return List.of(
        "-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints", "-agentpath:" + library());
  }

  /** Where perf events are not allowed it falls back to a timer, which the kernel's tick limits. */
  public void start(Child child) throws IOException {
    command(child, "start,event=cpu,interval=1ms,threads");
  }

  /** Stops it, and leaves the collapsed stacks in the file. */
  public Profile stop(Child child, Path file) throws IOException {
    command(child, "stop,collapsed,threads,file=" + file);
    return Profile.parse(Files.readAllLines(file));
  }

  private void command(Child child, String command) throws IOException {
    try {
      VirtualMachine jvm = VirtualMachine.attach(Long.toString(child.pid()));
      try {
        jvm.loadAgentPath(library().toString(), command);
      } finally {
        jvm.detach();
      }
    } catch (AttachNotSupportedException | AgentLoadException | AgentInitializationException e) {
      throw new IOException("async-profiler did not take the command " + command, e);
    }
  }

  private Path library() {
    String linux = System.getProperty("os.arch").equals("aarch64") ? "linux-arm64" : "linux-x64";
    String platform = System.getProperty("os.name").startsWith("Mac") ? "macos" : linux;
    return folder.resolve(platform).resolve("libasyncProfiler.so");
  }
}
