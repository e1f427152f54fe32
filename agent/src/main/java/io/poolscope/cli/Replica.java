package io.poolscope.cli;

import io.poolscope.output.json.RawJson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of several targets, and what came of the command there. */
final class Replica {
  /** What a command does at one JVM. */
  interface Work {
    Answer at(Replica replica) throws IOException, InterruptedException;
  }

  final AgentAddress address;

  /** The latest that it gave. A failure outranks it. */
  @Nullable Answer answer;

  @Nullable CommandRefused failure;

  Replica(AgentAddress address) {
    this.address = address;
  }

  /** Works on all that have not failed, side by side. */
  static void workOnEach(List<Replica> replicas, Work work) throws InterruptedException {
    List<Thread> threads = new ArrayList<>();
    for (Replica replica : replicas) {
      if (replica.failure == null) {
        threads.add(new Thread(() -> replica.take(work), replica.address.name));
      }
    }
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
  }

  private void take(Work work) {
    try {
      answer = work.at(this);
    } catch (CommandRefused refused) {
      failure = refused;
    } catch (IOException | InterruptedException | RuntimeException | OutOfMemoryError unforeseen) {
      failure = new CommandRefused(unforeseen.toString());
    }
  }

  /** Null if it failed. */
  @Nullable Answer result() {
    return failure == null ? answer : null;
  }

  String error() {
    return failure == null ? "It gave no answer." : String.valueOf(failure.getMessage());
  }

  int status() {
    return failure != null ? failure.status : answer == null ? Tool.REFUSED : answer.status;
  }

  RawJson json() {
    Answer result = result();
    RawJson entry = new RawJson().with("target", address.name);
    return result == null ? entry.with("error", error()) : entry.with("result", result.document);
  }
}
