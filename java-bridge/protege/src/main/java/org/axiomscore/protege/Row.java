package org.axiomscore.protege;

import java.util.Locale;
import java.util.Set;
import org.axiomscore.Candidate;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClassAxiom;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.parameters.AxiomAnnotations;
import org.semanticweb.owlapi.model.parameters.Imports;

/** A line of a table: Python's answer, and the axiom that it is about. */
final class Row {
  final Candidate candidate;
  final OWLAxiom axiom;

  /** What the first column shows: the axiom, or just the partner of the selected class. */
  final OWLObject subject;

  Row(Candidate candidate, OWLAxiom axiom, OWLObject subject) {
    this.candidate = candidate;
    this.axiom = axiom;
    this.subject = subject;
  }

  /** Whether the ontology or an import states the axiom, with or without annotations. */
  boolean isIn(OWLOntology ontology) {
    if (candidate.operands().isEmpty()) {
      return ontology.containsAxiom(
          axiom, Imports.INCLUDED, AxiomAnnotations.IGNORE_AXIOM_ANNOTATIONS);
    }
    // That call reads every axiom of the type: too slow for a whole table on the Swing thread.
    OWLDataFactory owl = ontology.getOWLOntologyManager().getOWLDataFactory();
    IRI left = IRI.create(candidate.operands().get(0));
    Set<? extends OWLAxiom> about =
        axiom instanceof OWLClassAxiom
            ? ontology.getAxioms(owl.getOWLClass(left), Imports.INCLUDED)
            : ontology.getAxioms(owl.getOWLObjectProperty(left), Imports.INCLUDED);
    return about.stream().anyMatch(axiom::equalsIgnoreAnnotations);
  }

  String score() {
    return Double.isNaN(candidate.score())
        ? ""
        : String.format(Locale.ROOT, "%.3f", candidate.score());
  }

  String confidence() {
    return Double.isNaN(candidate.confidence())
        ? ""
        : String.format(Locale.ROOT, "%.2f", candidate.confidence());
  }

  String interval() {
    return Double.isNaN(candidate.low())
        ? ""
        : String.format(Locale.ROOT, "%.2f to %.2f", candidate.low(), candidate.high());
  }
}
