package org.axiomscore;

/** An axiom's exact score, and the counts of individuals behind it. */
public final class Assessment {
  private long support;
  private long confirmations;
  private long counterexamples;
  private double possibility;
  private double necessity;
  private double score;
  private Source source;

  private Assessment() {}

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
