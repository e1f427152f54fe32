package demo.bench.jvm;

import java.util.Locale;

/** What watches the pools in one measurement. */
public enum Contender {
  BARE,
  POOLSCOPE,
  /** Poolscope with {@code sampling=off}. */
  SAMPLING_OFF,
  MICROMETER,
  DYNAMICTP,
  JMX_EXPORTER;

  public boolean isPoolscope() {
    return this == POOLSCOPE || this == SAMPLING_OFF;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
