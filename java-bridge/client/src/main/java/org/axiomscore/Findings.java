package org.axiomscore;

import java.util.List;

/** A ranked list of axioms, and what the reader should know about it. */
public final class Findings {
  private List<Candidate> candidates;
  private List<String> notes;

  private Findings() {}

  public List<Candidate> candidates() {
    return List.copyOf(candidates);
  }

  public List<String> notes() {
    return List.copyOf(notes);
  }
}
