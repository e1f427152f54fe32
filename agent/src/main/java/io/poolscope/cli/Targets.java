package io.poolscope.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The first argument of a command that also takes several JVMs. Add it with picocli's Mixin. */
final class Targets extends Target {
  private static final int MAX_TARGETS = 200;

  @Option(
      names = "--all",
      description = "Take every JVM that the name matches. Commas join several targets.")
  boolean all;

  /** By the form alone, so that a script gets the same JSON however many replicas there are. */
  boolean areSeveral() {
    return all || (name.contains(",") && saved() == null);
  }

  /** One that cannot be found is among them, with its error. */
  List<Replica> replicas(boolean toChange) throws IOException {
    Map<String, Replica> replicas = new LinkedHashMap<>();
    for (String given : name.split(",", -1)) {
      String target = given.trim();
      if (target.isEmpty()) {
        throw CommandRefused.wrongUsage(
            "\"" + name + "\" has an empty target. Join them as in 4242,4243.");
      }
      try {
        for (String found : resolve(target, toChange, all)) {
          replicas.putIfAbsent(
              found,
              new Replica(new AgentAddress(found, AgentAddress.isPid(found) ? null : token)));
        }
      } catch (CommandRefused unknown) {
        replicas.computeIfAbsent(target, key -> new Replica(new AgentAddress(key, null))).failure =
            unknown;
      }
    }
    if (replicas.size() > MAX_TARGETS) {
      throw CommandRefused.wrongUsage(
          "That is " + replicas.size() + " targets, and the limit is " + MAX_TARGETS + ".");
    }
    return new ArrayList<>(replicas.values());
  }

  @Override
  String remedyForSeveral() {
    return "Give one pid, or add --all.";
  }
}
