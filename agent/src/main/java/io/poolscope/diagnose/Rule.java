package io.poolscope.diagnose;

import java.util.List;

/** One diagnosis. It says what holds at this moment; {@link Casebook} decides when to tell it. */
interface Rule {
  void check(Facts facts, List<Suspicion> out);
}
