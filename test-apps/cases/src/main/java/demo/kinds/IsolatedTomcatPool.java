package demo.kinds;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;

/** Tomcat's pool in a loader that asks its parent for java.* alone, as those of OSGi do. */
public final class IsolatedTomcatPool {
  public void run(String name, int tasks) throws IOException, ReflectiveOperationException {
    List<URL> classPath = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      classPath.add(new File(entry).toURI().toURL());
    }
    Class<?> type = new Strict(classPath).loadClass("demo.kinds.TomcatPool");
    Object pool =
        type.getConstructor(String.class, int.class, int.class, int.class)
            .newInstance(name, 2, 2, tasks);
    type.getMethod("run", int.class).invoke(pool, tasks);
  }

  private static final class Strict extends URLClassLoader {
    Strict(List<URL> classPath) {
      super(classPath.toArray(new URL[0]), null);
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
}
