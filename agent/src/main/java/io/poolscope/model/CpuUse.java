package io.poolscope.model;

import org.jspecify.annotations.Nullable;

/** The processor time that the JVM may use, and uses. */
public final class CpuUse {

  /** A container's quota can make this a fraction. */
  public final double cores;

  public final boolean limitedByContainer;
  public final @Nullable Double usedCores;

  public CpuUse(double cores, boolean limitedByContainer, @Nullable Double usedCores) {
    this.cores = cores;
    this.limitedByContainer = limitedByContainer;
    this.usedCores = usedCores;
  }
}
