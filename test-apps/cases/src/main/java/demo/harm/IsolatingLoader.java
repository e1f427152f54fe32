package demo.harm;

import demo.Driver;
import java.net.URL;
import java.net.URLClassLoader;

/** Loads its own copy of the cases, and asks its parent for {@code java.*} alone. */
final class IsolatingLoader extends URLClassLoader {
  IsolatingLoader() {
    super(new URL[] {Driver.class.getProtectionDomain().getCodeSource().getLocation()}, null);
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    if (name.startsWith("java.")) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    return loaded != null ? loaded : findClass(name);
  }
}
