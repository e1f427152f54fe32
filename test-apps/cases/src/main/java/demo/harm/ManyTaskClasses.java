package demo.harm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import demo.Pools;
import demo.Waits;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ThreadPoolExecutor;

/** Runs one task each of very many classes, which stay loaded, as a script engine's do. */
public final class ManyTaskClasses {
  /** Reflection would cache softly for each class, and blur what the program itself holds. */
  public static final Queue<Runnable> INITIALIZED = new ArrayDeque<>();

  private static final int BATCH = 1000;

  private final ThreadPoolExecutor pool;
  private final Copier copier;

  public ManyTaskClasses(String name) throws IOException, URISyntaxException {
    pool = Pools.fixed(name, 2);
    copier = new Copier();
  }

  /** Fewer than 900,000. */
  public void run(int classes) throws ClassNotFoundException {
    for (int made = 1; made <= classes; made++) {
      pool.execute(copier.copy(made));
      if (made % BATCH == 0 || made == classes) {
        Waits.untilCompleted(pool, made);
      }
    }
  }

  /** What is copied. A copy's number takes the place of this one. */
  public static final class Script100000 implements Runnable {
    static {
      INITIALIZED.add(new Script100000());
    }

    @Override
    public void run() {}
  }

  private static final class Copier extends ClassLoader {
    private static final String TEMPLATE = "ManyTaskClasses$Script100000";

    private final String template;

    Copier() throws IOException, URISyntaxException {
      byte[] bytes =
          Files.readAllBytes(Paths.get(Copier.class.getResource(TEMPLATE + ".class").toURI()));
      template = new String(bytes, ISO_8859_1);
    }

    /** The new names are as long as the old, so the class file stays valid. */
    Runnable copy(int number) throws ClassNotFoundException {
      String digits = Integer.toString(100_000 + number);
      byte[] bytes =
          template
              // Makes it a top-level class, since its outer class does not list it.
              .replace("InnerClasses", "UnusedDetail")
              .replace("Script100000", "Script" + digits)
              .getBytes(ISO_8859_1);
      String name = "demo.harm." + TEMPLATE.replace("100000", digits);
      defineClass(name, bytes, 0, bytes.length);
      Class.forName(name, true, this);
      return INITIALIZED.remove();
    }
  }
}
