package io.poolscope.config;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A file, opened by name each time, so that a swapped link or a rename is seen like any edit. */
final class FileSource implements ConfigurationSource {
  private final File file;

  FileSource(String name) {
    file = new File(name);
  }

  @Override
  public byte[] read() throws BadConfiguration {
    // Opening a pipe would block for good.
    if (!file.isFile()) {
      throw new BadConfiguration(file.exists() ? "it is no regular file" : "there is no such file");
    }
    try (InputStream in = new FileInputStream(file)) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      byte[] chunk = new byte[4096];
      for (int read; bytes.size() <= Configuration.MAX_BYTES && (read = in.read(chunk)) >= 0; ) {
        bytes.write(chunk, 0, read);
      }
      return bytes.toByteArray();
    } catch (IOException unreadable) {
      throw new BadConfiguration("it cannot be read: " + unreadable.getMessage());
    }
  }

  @Override
  public boolean isFile() {
    return true;
  }

  @Override
  public String toString() {
    return file.toString();
  }
}
