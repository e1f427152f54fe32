package io.poolscope.output.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tokens that the agent accepts, each with its operator's name. */
public final class Tokens {
  /** The operator of the agent's own token, which only the JVM's user and root can get. */
  public static final String LOCAL_OPERATOR = "local";

  private static final int MAX_FILE_BYTES = 64 * 1024;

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
   * @throws IOException if any line is bad; the message never holds a token
   */
  public Tokens plus(Path file) throws IOException {
    if (!Files.isRegularFile(file) || Files.size(file) > MAX_FILE_BYTES) {
      throw new IOException(
          Files.exists(file) ? "it is no file of up to 64 KB" : "there is no such file");
    }
    Tokens all = new Tokens(this);
    List<String> lines = Files.readAllLines(file, UTF_8);
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).replace("\ufeff", "").trim();
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      int colon = line.indexOf(':');
      String token = line.substring(colon + 1).trim();
      if (colon < 1 || token.isEmpty()) {
        throw new IOException("line " + (i + 1) + " is not name:token");
      }
      if (all.operatorByToken.put(token, line.substring(0, colon).trim()) != null) {
        throw new IOException("line " + (i + 1) + " repeats an earlier line's token");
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
