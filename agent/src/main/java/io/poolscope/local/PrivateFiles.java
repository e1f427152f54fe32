package io.poolscope.local;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.DataInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;

/**
 * Files that only their owner can read. Files.createTempFile is avoided, as its first use fixes
 * java.io.tmpdir for the application too, and so are channels, for the reason that {@link Lines}
 * gives.
 */
public final class PrivateFiles {
  /** Writes a file's bytes. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  static final boolean POSIX =
      FileSystems.getDefault().supportedFileAttributeViews().contains("posix");
  private static final File RANDOM_DEVICE = new File("/dev/urandom");

  private static final String DRAFT_FOLDER = ".poolscope-";
  private static final String DRAFT = "draft";

  private PrivateFiles() {}

  /** Hexadecimal digits that nobody can guess, two for each byte. */
  public static String randomHex(int bytes) {
    byte[] random = randomBytes(bytes);
    StringBuilder hex = new StringBuilder();
    for (byte b : random) {
      hex.append(Character.forDigit((b >> 4) & 15, 16)).append(Character.forDigit(b & 15, 16));
    }
    return hex.toString();
  }

  // SecureRandom fixes java.security.egd, and on JDK 25 the network's settings as well.
  private static byte[] randomBytes(int count) {
    byte[] random = new byte[count];
    if (!POSIX || !RANDOM_DEVICE.canRead()) {
      new SecureRandom().nextBytes(random);
      return random;
    }
    try (DataInputStream device = new DataInputStream(new FileInputStream(RANDOM_DEVICE))) {
      device.readFully(random);
      return random;
    } catch (IOException noDescriptor) {
      throw new UncheckedIOException(noDescriptor);
    }
  }

  /** A new folder. Its name ends at random, so no other user can have taken it first. */
  public static Path newFolder(Path parent, String prefix) throws IOException {
    return Files.createDirectory(parent.resolve(prefix + randomHex(8)), mode("rwx------"));
  }

  /** Lets others reach the files that they own in the folder, but not list, add or remove any. */
  public static void allowPassage(Path folder) throws IOException {
    if (POSIX) {
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx--x--x"));
    }
  }

  /** Replaces the file in one step: a reader sees the old one or all of the new one. */
  public static void write(Path file, Content content) throws IOException {
    // A stream cannot make a file with a mode, so the draft lies where nobody else can open it.
    Path folder = newFolder(file.resolveSibling(""), DRAFT_FOLDER);
    Path draft = folder.resolve(DRAFT);
    try {
      try (OutputStream out = new FileOutputStream(draft.toFile())) {
        content.writeTo(out);
      }
      if (POSIX) {
        Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rw-------"));
      }
      Files.move(draft, file, ATOMIC_MOVE);
    } finally {
      removeDraftFolder(folder);
    }
  }

  /** Throws unless {@link #write} could begin in this folder. */
  public static void requireWritable(Path folder) throws IOException {
    removeDraftFolder(newFolder(folder, DRAFT_FOLDER));
  }

  /** By its name. A JVM that is killed in {@link #write} leaves one behind. */
  public static boolean isDraftFolder(Path path) {
    String name = String.valueOf(path.getFileName());
    return name.startsWith(DRAFT_FOLDER)
        && name.substring(DRAFT_FOLDER.length()).matches("\\p{XDigit}{16}");
  }

  public static void removeDraftFolder(Path folder) throws IOException {
    Files.deleteIfExists(folder.resolve(DRAFT));
    Files.deleteIfExists(folder);
  }

  static boolean isPrivate(Path path) throws IOException {
    return !POSIX
        || PosixFilePermissions.toString(Files.getPosixFilePermissions(path, NOFOLLOW_LINKS))
            .endsWith("------");
  }

  private static FileAttribute<?>[] mode(String permissions) {
    return POSIX
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
        }
        : new FileAttribute<?>[0];
  }
}
