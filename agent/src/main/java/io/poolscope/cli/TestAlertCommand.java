package io.poolscope.cli;

import io.poolscope.config.BadConfiguration;
import io.poolscope.config.Channel;
import io.poolscope.config.Configuration;
import io.poolscope.config.ConfigurationSource;
import io.poolscope.config.ServerAccess;
import io.poolscope.local.LocalProcess;
import io.poolscope.output.alert.DeliveryAttempt;
import io.poolscope.output.alert.SendingJvm;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "test-alert",
    description = "Check a configuration, and send a test message to each of its channels.",
    footer = {
      "  java -jar poolscope.jar test-alert poolscope.yaml",
      "  java -jar poolscope.jar test-alert 'http://consul:8500/v1/kv/poolscope?raw'"
    })
final class TestAlertCommand extends Subcommand {
  @Parameters(paramLabel = "CONFIG", description = "A file or a URL, as for the config option.")
  String location = "";

  @Option(
      names = "--config-headers-file",
      paramLabel = "FILE",
      description = "Headers to send when the configuration is fetched.")
  @Nullable String headersFile;

  @Option(
      names = "--config-credentials-file",
      paramLabel = "FILE",
      description = "The login or access key for Nacos or Apollo.")
  @Nullable String credentialsFile;

  @Option(
      names = "--proxy",
      paramLabel = "off|jvm",
      description = "With jvm, follow this JVM's proxy settings.")
  Proxying proxy = Proxying.OFF;

  enum Proxying {
    OFF,
    JVM
  }

  @Override
  public Integer call() throws IOException {
    int status = Tool.FINE;
    try (DeliveryAttempt attempt =
        new DeliveryAttempt(
            new SendingJvm("test-alert", LocalProcess.self().innerPid()), proxy == Proxying.JVM)) {
      for (Channel channel : channels()) {
        String failure = attempt.test(channel);
        if (failure == null) {
          out().println("Delivered to " + channel + ".");
        } else {
          err().println("poolscope: Not delivered to " + channel + ": " + failure + ".");
          status = Tool.REFUSED;
        }
      }
    }
    return status;
  }

  private List<Channel> channels() {
    ConfigurationSource source =
        ConfigurationSource.of(
            location, new ServerAccess(headersFile, credentialsFile, proxy == Proxying.JVM));
    String name = "The configuration " + source;
    byte[] document;
    try {
      document = source.read();
    } catch (BadConfiguration unreadable) {
      String message = name + " is not available: " + unreadable.getMessage() + ".";
      throw source.isFile() ? CommandRefused.wrongUsage(message) : new CommandRefused(message);
    }
    try {
      List<Channel> channels = Configuration.parse(document, System.getenv()).channels;
      if (channels.isEmpty()) {
        throw CommandRefused.wrongUsage(name + " is valid, but has no entry under alerts.");
      }
      return channels;
    } catch (BadConfiguration bad) {
      throw CommandRefused.wrongUsage(name + " is not valid: " + bad.getMessage() + ".");
    }
  }
}
