package org.axiomscore;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;

/**
 * An ontology that is being edited. Axioms are in functional syntax, with full IRIs. No call has a
 * time limit; interrupt to cancel. Once it is refreshed, {@link Workspace} answers for it too.
 */
public final class Editor {
  private static final int AXIOMS_PER_CALL = 5000;

  private final Gateway gateway;
  private int edits;

  Editor(Gateway gateway) {
    this.gateway = gateway;
  }

  /** Sends changes to the ontology or to its imports. The first ones are all of its axioms. */
  public synchronized void edit(boolean isImported, List<String> added, List<String> removed) {
    for (int at = 0; at < Math.max(added.size(), removed.size()); at += AXIOMS_PER_CALL) {
      call("edit", edits++, isImported, json(part(added, at)), json(part(removed, at)));
    }
  }

  /** Reasons over the ontology as the edits have left it. Safety is judged on this version. */
  public synchronized void refresh(String ontologyIri) {
    call("refresh", edits++, ontologyIri);
  }

  /** Lets the latest version propose axioms. Until then, the one prepared before does. */
  public void prepare() {
    call("prepare");
  }

  /** Trains a model, unless there is a current one. Gives a remark on the model, or nothing. */
  public String train() {
    return text(call("train"));
  }

  /**
   * The parents, disjoint classes and equivalents that are worth reading, the likeliest first.
   *
   * @param label if not empty, the class also gets parents by this and its definition alone
   * @param longShots whether less likely rows are wanted too
   * @param hurry leaves unchecked what only a slow reasoner can check
   */
  public Findings candidates(
      String classIri, String label, String definition, boolean longShots, boolean hurry) {
    return findings(call("candidates", classIri, label, definition, longShots, hurry));
  }

  /** Errors and warnings, then the questions and suggestions of the last search, checked again. */
  public Findings review(boolean searchFirst) {
    return findings(call("review", searchFirst));
  }

  /** Definitions for a class, learned from its members. */
  public Findings definitions(String classIri) {
    return findings(call("definitions", classIri));
  }

  /** Why this change is not safe, or not known to be; empty if it is safe. */
  public String objection(Collection<String> add, Collection<String> remove) {
    return text(call("objection", json(add), json(remove)));
  }

  public Findings rejected() {
    return findings(call("rejected"));
  }

  /** Forgets the decisions on these axioms. */
  public void takeBack(Collection<String> axioms) {
    call("take_back", json(axioms));
  }

  private ByteBuffer call(String method, Object... arguments) {
    return gateway.callWithin(Gateway.UNLIMITED, method, arguments);
  }

  private static List<String> part(List<String> all, int start) {
    return all.subList(Math.min(start, all.size()), Math.min(start + AXIOMS_PER_CALL, all.size()));
  }

  private static String json(Collection<String> texts) {
    return Gateway.JSON.toJson(texts);
  }

  private static String text(ByteBuffer answer) {
    return StandardCharsets.UTF_8.decode(answer).toString();
  }

  private static Findings findings(ByteBuffer answer) {
    return Gateway.parse(answer, Findings.class);
  }
}
