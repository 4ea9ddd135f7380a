package org.axiomscore;

import java.util.Collection;
import java.util.List;
import java.util.Set;

/** An ontology with its individuals, its model and its decisions file, as an editor uses them. */
public final class Workspace {
  private final Gateway gateway;

  Workspace(Gateway gateway) {
    this.gateway = gateway;
  }

  /** Whether the model was trained on this ontology as it stands, or there is no model. */
  public boolean modelIsCurrent() {
    return gateway.description().get("current").getAsBoolean();
  }

  /**
   * The best {@code top} parents, disjoint classes and equivalents of a class, each type in order.
   * Each type's list is what {@code suggest --class} gives.
   */
  public Findings partners(String classIri, int top) {
    return Gateway.parse(gateway.call("partners", classIri, top), Findings.class);
  }

  /** Up to {@code top} parents for a term that is not in the ontology, best first. */
  public List<Placement> place(String label, String definition, int top) {
    return List.of(Gateway.parse(gateway.call("place", label, definition, top), Placement[].class));
  }

  /** Any axiom's score with its details: exact if there is evidence, else the model's. */
  public Candidate judge(String axiom) {
    return Gateway.parse(gateway.call("judge", axiom), Candidate.class);
  }

  /**
   * What {@code audit} and then {@code suggest} find. It has no time limit; interrupt to cancel.
   */
  public Findings findings() {
    return Gateway.parse(gateway.callWithin(Gateway.UNLIMITED, "findings"), Findings.class);
  }

  /** What {@code learn} finds. Only the problem's own time limit holds; interrupt to cancel. */
  public Descriptions learn(LearningProblem problem) {
    return Gateway.parse(
        gateway.callWithin(Gateway.UNLIMITED, "learn", problem.json()), Descriptions.class);
  }

  /**
   * Class expressions for another learner to choose from, in functional syntax and with the fewest
   * errors first. They range from one that covers every positive example to the most accurate.
   *
   * @param cardinality the largest number in a cardinality restriction, or 0 to have none
   */
  public List<String> covering(
      Collection<String> positive,
      Collection<String> negative,
      Set<Construct> constructs,
      int cardinality) {
    var json = Gateway.JSON;
    return List.of(
        Gateway.parse(
            gateway.call(
                "covering",
                json.toJson(positive),
                json.toJson(negative),
                json.toJson(constructs),
                cardinality),
            String[].class));
  }

  /** Records rejections in the decisions file. */
  public void reject(List<String> axioms) {
    gateway.call("reject", Gateway.JSON.toJson(axioms));
  }
}
