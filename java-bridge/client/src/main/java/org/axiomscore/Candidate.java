package org.axiomscore;

import java.util.List;
import java.util.Map;

/** An axiom as an editor shows it: with its score, its standing and the reason for them. */
public final class Candidate {
  private String axiom;
  private Kind kind;
  private List<String> operands;
  private double score;
  private double low;
  private double high;
  private double confidence;
  private Source source;
  private String standing;
  private String level;
  private String reason;
  private List<String> details;
  private List<String> causes;
  private List<String> remove;
  private List<String> add;
  private Map<String, String> labels;

  private Candidate() {}

  /** The axiom in functional syntax, with full IRIs. */
  public String axiom() {
    return axiom;
  }

  /** Null for a fault in an axiom of a type that is not scored. */
  public Kind kind() {
    return kind;
  }

  /** The operands' IRIs; empty if one of them is an expression, or the type is not scored. */
  public List<String> operands() {
    return List.copyOf(operands);
  }

  /** NaN if there is none. */
  public double score() {
    return score;
  }

  /** The lower end of a prediction's 90% interval, or NaN. */
  public double low() {
    return low;
  }

  /** The upper end of a prediction's 90% interval, or NaN. */
  public double high() {
    return high;
  }

  /** For a suggestion or a question of an audit, the chance that it is right; otherwise NaN. */
  public double confidence() {
    return confidence;
  }

  /** Null for a finding that has no score. */
  public Source source() {
    return source;
  }

  /**
   * For a finding: suggested, question, blocked, or the kind of fault, such as violated. Otherwise
   * entailed; open, if it is safe to add; or contradicted. Either may be unchecked instead.
   */
  public String standing() {
    return standing;
  }

  /** Whether this is an audit finding: about what the ontology says, not about what it lacks. */
  public boolean isFault() {
    return level != null;
  }

  /** For an audit finding: error, warning or question. Otherwise null. */
  public String level() {
    return level;
  }

  /** Whether it has been checked, and can be added without breaking anything. */
  public boolean isSafe() {
    return List.of("suggested", "question", "open", "entailed").contains(standing);
  }

  /** The evidence, in one line. */
  public String reason() {
    return reason;
  }

  /** More lines of evidence: individuals that speak against it, or similar training axioms. */
  public List<String> details() {
    return List.copyOf(details);
  }

  /** The axioms and facts that together make a fault. */
  public List<String> causes() {
    return List.copyOf(causes);
  }

  /** With {@link #add}, the change that would mend a fault, if one is known. */
  public List<String> remove() {
    return List.copyOf(remove);
  }

  public List<String> add() {
    return List.copyOf(add);
  }

  /** By IRI, what the reason and the details call the terms of this finding. */
  public Map<String, String> labels() {
    return Map.copyOf(labels);
  }

  @Override
  public String toString() {
    return axiom + " " + score + " " + source + ": " + reason;
  }
}
