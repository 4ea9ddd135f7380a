package org.axiomscore;

import java.util.List;

/** A ranked list of axioms, and what the reader should know about it. */
public final class Findings {
  private List<Candidate> candidates;
  private List<String> notes;
  private boolean searchIsDue;

  private Findings() {}

  public List<Candidate> candidates() {
    return List.copyOf(candidates);
  }

  /** Of {@link Editor#review}: there has been no search yet, or it should be repeated. */
  public boolean searchIsDue() {
    return searchIsDue;
  }

  public List<String> notes() {
    return List.copyOf(notes);
  }
}
