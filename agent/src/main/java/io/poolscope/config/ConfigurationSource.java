package io.poolscope.config;

import org.jspecify.annotations.Nullable;

/** Where the document comes from. Its toString names it without any credential. */
public interface ConfigurationSource extends AutoCloseable {
  static ConfigurationSource of(String location, @Nullable String headersFile) {
    return location.contains("://")
        ? new UrlSource(location, headersFile)
        : new FileSource(location);
  }

  /** The document as it is now, or its first bytes if it is over the limit. */
  byte[] read() throws BadConfiguration;

  /** A file is quick to read, and can be caught half written. A server's answer is neither. */
  boolean isFile();

  /** Any thread may call it, to end a read. */
  @Override
  default void close() {}
}
