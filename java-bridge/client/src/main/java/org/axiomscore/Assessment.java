package org.axiomscore;

import java.nio.ByteBuffer;

/** An axiom's exact score, and the counts of individuals behind it. */
public final class Assessment {
  private static final Source[] SOURCES = Source.values();

  private final long support;
  private final long confirmations;
  private final long counterexamples;
  private final double possibility;
  private final double necessity;
  private final double score;
  private final Source source;
  private final Logic logic;

  Assessment(ByteBuffer row) {
    support = row.getLong();
    confirmations = row.getLong();
    counterexamples = row.getLong();
    possibility = row.getDouble();
    necessity = row.getDouble();
    score = row.getDouble();
    source = SOURCES[row.get()];
    byte status = row.get();
    logic = status < 0 ? null : Logic.values()[status];
  }

  /** What the ontology says of it. Null where that is not worked out, as for some expressions. */
  public Logic logic() {
    return logic;
  }

  public long support() {
    return support;
  }

  public long confirmations() {
    return confirmations;
  }

  public long counterexamples() {
    return counterexamples;
  }

  public double possibility() {
    return possibility;
  }

  public double necessity() {
    return necessity;
  }

  /** NaN if a side of the axiom has no individuals. */
  public double score() {
    return score;
  }

  /** {@link Source#EXACT} or {@link Source#NO_EVIDENCE}. */
  public Source source() {
    return source;
  }

  @Override
  public String toString() {
    return String.format(
        "%s %s (%d of %d confirm, %d against)",
        score, source, confirmations, support, counterexamples);
  }
}
