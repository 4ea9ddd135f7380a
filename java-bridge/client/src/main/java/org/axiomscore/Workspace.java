package org.axiomscore;

import java.util.List;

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

  /** Records rejections in the decisions file. */
  public void reject(List<String> axioms) {
    gateway.call("reject", Gateway.JSON.toJson(axioms));
  }
}
