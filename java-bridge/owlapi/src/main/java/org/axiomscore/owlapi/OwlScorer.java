package org.axiomscore.owlapi;

import java.util.List;
import java.util.stream.Collectors;
import org.axiomscore.Assessment;
import org.axiomscore.AxiomScorer;
import org.axiomscore.Kind;
import org.axiomscore.Prediction;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;

/**
 * An {@link AxiomScorer}'s methods for OWL API axioms of each {@link Kind}, with class expressions.
 * It is thread-safe, and does not own the scorer.
 */
public final class OwlScorer {
  private final AxiomScorer scorer;
  private final ThreadLocal<FunctionalSyntax> syntax =
      ThreadLocal.withInitial(FunctionalSyntax::new);

  public OwlScorer(AxiomScorer scorer) {
    this.scorer = scorer;
  }

  public double score(OWLAxiom axiom) {
    return scorer.score(text(axiom));
  }

  public double[] score(List<? extends OWLAxiom> axioms) {
    return scorer.score(texts(axioms));
  }

  /** NaN for each axiom that cannot be scored. */
  public double[] tryScore(List<? extends OWLAxiom> axioms) {
    return scorer.tryScore(texts(axioms));
  }

  public Prediction predict(OWLAxiom axiom) {
    return scorer.predict(text(axiom));
  }

  public List<Prediction> predict(List<? extends OWLAxiom> axioms) {
    return scorer.predict(texts(axioms));
  }

  /** An axiom that cannot be scored has a {@link Prediction#error}. */
  public List<Prediction> tryPredict(List<? extends OWLAxiom> axioms) {
    return scorer.tryPredict(texts(axioms));
  }

  public Assessment assess(OWLAxiom axiom) {
    return scorer.assess(text(axiom));
  }

  public List<Assessment> assess(List<? extends OWLAxiom> axioms) {
    return scorer.assess(texts(axioms));
  }

  public float[] encode(Kind kind, OWLClass left, OWLClass right) {
    return scorer.encode(kind, left.toStringID(), right.toStringID());
  }

  private String text(OWLAxiom axiom) {
    String text = syntax.get().of(axiom);
    // Lets the refusal of a collapsed axiom say that an operand is missing.
    return text.isEmpty() ? axiom.getAxiomType() + "()" : text;
  }

  private List<String> texts(List<? extends OWLAxiom> axioms) {
    return axioms.stream().map(this::text).collect(Collectors.toList());
  }
}
