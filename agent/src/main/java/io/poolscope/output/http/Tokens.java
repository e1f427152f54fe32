package io.poolscope.output.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.poolscope.config.BadConfiguration;
import io.poolscope.config.TypedFile;
import java.security.MessageDigest;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tokens that the agent accepts, each with its operator's name. */
public final class Tokens {
  /** The operator of the agent's own token, which only the JVM's user and root can get. */
  public static final String LOCAL_OPERATOR = "local";

  private final Map<String, String> operatorByToken = new LinkedHashMap<>();

  public Tokens(String own) {
    operatorByToken.put(own, LOCAL_OPERATOR);
  }

  private Tokens(Tokens others) {
    operatorByToken.putAll(others.operatorByToken);
  }

  /**
   * These tokens and all of the file's.
   *
   * @throws BadConfiguration if any line is bad; the message never holds a token
   */
  public Tokens plus(String file) throws BadConfiguration {
    Tokens all = new Tokens(this);
    for (TypedFile.Line line : TypedFile.read(file, "name:token")) {
      String token = line.requireAscii(line.unquoted());
      if (token.matches(".*\\s.*")) {
        throw line.wrong("has a space in its token; a comment begins with #");
      }
      if (all.operatorByToken.put(token, line.name) != null) {
        throw line.wrong("repeats an earlier line's token");
      }
    }
    return all;
  }

  /** Compares with every token in full, so the time taken tells nothing about any of them. */
  @Nullable String operatorOf(String presented) {
    byte[] bytes = presented.getBytes(UTF_8);
    String operator = null;
    for (Map.Entry<String, String> known : operatorByToken.entrySet()) {
      if (MessageDigest.isEqual(bytes, known.getKey().getBytes(UTF_8))) {
        operator = known.getValue();
      }
    }
    return operator;
  }
}
