package io.poolscope.lincheck;

/**
 * What two or three threads do to one structure, and what must hold afterwards. Lincheck makes an
 * instance for each interleaving, so a subclass is public and has a constructor without arguments.
 */
public abstract class Race {
  public abstract void first();

  public abstract void second();

  /** Runs only if it is overridden. */
  public void third() {}

  /** Once all threads have ended. */
  public abstract void verify();
}
