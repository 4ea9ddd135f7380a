package org.axiomscore;

import java.util.Locale;

/**
 * What the hierarchy and the declared disjointness say about an axiom. The order is that of the
 * gateway's codes.
 */
public enum Logic {
  OPEN,
  ENTAILED,
  CONTRADICTED;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
