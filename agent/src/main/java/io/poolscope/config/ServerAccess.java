package io.poolscope.config;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a server that has the configuration. Its files are read for each request, so that a
 * secret can be rotated.
 */
public final class ServerAccess {
  /** For a source that is a file. */
  public static final ServerAccess NONE = new ServerAccess(null, null, false);

  final boolean usesProxy;
  private final @Nullable String headersFile;
  private final @Nullable String credentialsFile;

  public ServerAccess(
      @Nullable String headersFile, @Nullable String credentialsFile, boolean usesProxy) {
    this.headersFile = headersFile;
    this.credentialsFile = credentialsFile;
    this.usesProxy = usesProxy;
  }

  boolean hasCredentials() {
    return credentialsFile != null;
  }

  Map<String, String> headers() throws BadConfiguration {
    Map<String, String> headers = new LinkedHashMap<>();
    if (headersFile == null) {
      return headers;
    }
    try {
      for (TypedFile.Line line : TypedFile.read(headersFile, "\"Name: value\"")) {
        if (!line.name.matches("[\\w.-]+")) {
          throw line.wrong("is not \"Name: value\"");
        }
        headers.put(line.name, line.requireAscii(line.value));
      }
      return headers;
    } catch (BadConfiguration bad) {
      throw new BadConfiguration("config-headers-file " + headersFile + ": " + bad.getMessage());
    }
  }

  /**
   * Empty without a file. Else it has all the keys of one of these sets, and no other.
   *
   * @param sets each as its keys, joined with " and "
   */
  Map<String, String> credentials(String... sets) throws BadConfiguration {
    Map<String, String> given = new HashMap<>();
    if (credentialsFile == null) {
      return given;
    }
    try {
      for (TypedFile.Line line : TypedFile.read(credentialsFile, "\"key: value\"")) {
        // The servers' own clients spell it accessKey.
        String key = line.name.toLowerCase(Locale.ROOT).replaceFirst("[_-]?key$", "-key");
        if (given.put(key, line.unquoted()) != null) {
          throw line.wrong("repeats a key");
        }
        if (Stream.of(sets).noneMatch(set -> keysOf(set).contains(key))) {
          throw line.wrong("has an unknown key; give " + String.join(", or ", sets));
        }
      }
      if (Stream.of(sets).noneMatch(set -> keysOf(set).equals(given.keySet()))) {
        throw new BadConfiguration("it needs " + String.join(", or ", sets));
      }
      return given;
    } catch (BadConfiguration bad) {
      throw new BadConfiguration(
          "config-credentials-file " + credentialsFile + ": " + bad.getMessage());
    }
  }

  private static Set<String> keysOf(String set) {
    return new HashSet<>(Arrays.asList(set.split(" and ", -1)));
  }
}
