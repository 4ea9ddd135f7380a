package org.axiomscore.protege;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.axiomscore.owlapi.FunctionalSyntax;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLDeclarationAxiom;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyChange;

/** Which axioms of some ontologies Python has, and so what it must be told after an edit. */
final class Mirror {
  private final Set<OWLOntology> ontologies;
  private final Set<OWLAxiom> sent = new HashSet<>();
  private final Set<OWLAxiom> touched = ConcurrentHashMap.newKeySet();
  private boolean isNew = true;

  Mirror(Set<OWLOntology> ontologies) {
    this.ontologies = ontologies;
  }

  /** Says whether the change concerns these ontologies. Any thread may call it. */
  boolean note(OWLOntologyChange change) {
    boolean counts = change.isAxiomChange() && ontologies.contains(change.getOntology());
    if (counts) {
      touched.add(change.getAxiom());
    }
    return counts;
  }

  /** Passes on what was added and removed since the last call, if anything was. */
  boolean send(BiConsumer<List<String>, List<String>> python) {
    Set<OWLAxiom> due = new HashSet<>();
    Set<OWLEntity> terms = new HashSet<>();
    for (OWLAxiom axiom : touched) {
      touched.remove(axiom); // Before it is looked up, so that a later edit is not lost.
      due.add(axiom);
      terms.addAll(axiom.getSignature());
    }
    for (OWLOntology ontology : isNew ? ontologies : Set.<OWLOntology>of()) {
      due.addAll(ontology.getAxioms());
      terms.addAll(ontology.getSignature());
    }
    isNew = false;
    // Python tells the kinds of terms apart by their declarations, which a file may lack.
    terms.stream()
        .filter(term -> !term.isBuiltIn())
        .forEach(term -> due.add(FunctionalSyntax.OWL.getOWLDeclarationAxiom(term)));
    FunctionalSyntax syntax = new FunctionalSyntax();
    List<String> added = new ArrayList<>();
    List<String> removed = new ArrayList<>();
    for (OWLAxiom axiom : due) {
      boolean isThere = ontologies.stream().anyMatch(ontology -> has(ontology, axiom));
      if (isThere ? sent.add(axiom) : sent.remove(axiom)) {
        (isThere ? added : removed).add(syntax.of(axiom));
      }
    }
    python.accept(added, removed);
    return !(added.isEmpty() && removed.isEmpty());
  }

  private static boolean has(OWLOntology ontology, OWLAxiom axiom) {
    return axiom instanceof OWLDeclarationAxiom
        ? ontology.containsEntityInSignature(((OWLDeclarationAxiom) axiom).getEntity())
        : ontology.containsAxiom(axiom);
  }
}
