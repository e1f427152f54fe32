package io.poolscope.config;

/** Where the document comes from. Its toString names it without any credential. */
public interface ConfigurationSource extends AutoCloseable {
  static ConfigurationSource of(String location, ServerAccess access) {
    if (!location.contains("://")) {
      return new FileSource(location);
    }
    if (location.startsWith("nacos://") || location.startsWith("nacos+https://")) {
      return new NacosSource(location, access);
    }
    return location.startsWith("apollo://") || location.startsWith("apollo+https://")
        ? new ApolloSource(location, access)
        : new UrlSource(location, access);
  }

  /** The document as it is now, or its first bytes if it is over the limit. */
  byte[] read() throws BadConfiguration;

  /** A file is quick to read, and can be caught half written. A server's answer is neither. */
  boolean isFile();

  /** Any thread may call it, to end a read. */
  @Override
  default void close() {}
}
