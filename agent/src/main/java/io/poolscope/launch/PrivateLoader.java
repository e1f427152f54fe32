package io.poolscope.launch;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.AllPermission;
import java.security.CodeSource;
import java.security.PermissionCollection;
import java.security.Permissions;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/** Loads the agent out of the application's sight, so that a detach can drop all of it. */
final class PrivateLoader extends URLClassLoader implements Runnable {
  static {
    registerAsParallelCapable();
  }

  private final JarFile jar;

  PrivateLoader(File file) throws IOException {
    super(new URL[] {file.toURI().toURL()}, platformLoader());
    jar = new JarFile(file, false);
  }

  /** The loader just below the boot loader, however many the application has put under it. */
  private static ClassLoader platformLoader() {
    ClassLoader loader = getSystemClassLoader();
    while (loader.getParent() != null) {
      loader = loader.getParent();
    }
    return loader;
  }

  // The inherited method opens the file again by name, and by then it may be replaced or deleted.
  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    JarEntry entry = jar.getJarEntry(name);
    try {
      return entry == null ? super.getResourceAsStream(name) : jar.getInputStream(entry);
    } catch (IOException unreadable) {
      return null;
    }
  }

  @Override
  protected PermissionCollection getPermissions(CodeSource source) {
    Permissions all = new Permissions();
    all.add(new AllPermission());
    return all;
  }

  /** The last step of a detach. The agent closes the loader itself, as only it has the right. */
  @Override
  public void run() {
    Agent.forget();
    try {
      jar.close();
    } catch (IOException ignored) {
      // It was only read.
    }
  }
}
