package org.axiomscore;

import java.util.Locale;

/** Where a score comes from. The order is that of the gateway's codes. */
public enum Source {
  /** Counted from individuals. */
  EXACT,
  /** A model's estimate of the exact score. */
  PREDICTED,
  /** A plausibility from 0 to 1, learned from the ontology's axioms and labels alone. */
  SCHEMA,
  /** There is no score. */
  NO_EVIDENCE;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
