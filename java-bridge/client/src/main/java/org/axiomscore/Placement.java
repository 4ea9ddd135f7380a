package org.axiomscore;

import com.google.gson.annotations.SerializedName;

/** A parent for a term that is not in the ontology yet. */
public final class Placement {
  private String parent;

  @SerializedName("parent_label")
  private String parentLabel;

  private double confidence;
  private String reason;

  @SerializedName("exists_as")
  private String existsAs;

  private Placement() {}

  /** An IRI; empty if the ontology has no class that could be the parent. */
  public String parent() {
    return parent;
  }

  public String parentLabel() {
    return parentLabel;
  }

  /** The chance that a curator accepts it. */
  public double confidence() {
    return confidence;
  }

  public String reason() {
    return reason;
  }

  /** The IRI of a class that seems to be this term already, or empty. */
  public String existsAs() {
    return existsAs;
  }
}
