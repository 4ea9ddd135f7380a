package org.axiomscore;

import java.util.List;

/** What {@link Workspace#learn} finds. */
public final class Descriptions {
  private List<Description> descriptions;
  private List<String> notes;

  private Descriptions() {}

  /** The best first; never empty. */
  public List<Description> all() {
    return List.copyOf(descriptions);
  }

  /** How the data was read, and whether a limit cut the search short. */
  public List<String> notes() {
    return List.copyOf(notes);
  }
}
