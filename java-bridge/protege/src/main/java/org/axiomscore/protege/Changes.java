package org.axiomscore.protege;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.axiomscore.owlapi.FunctionalSyntax;
import org.semanticweb.owlapi.model.AddAxiom;
import org.semanticweb.owlapi.model.OWLAnnotationAssertionAxiom;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDisjointClassesAxiom;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyChange;
import org.semanticweb.owlapi.model.OWLSubClassOfAxiom;
import org.semanticweb.owlapi.model.RemoveAxiom;

/** Changes to the ontology: each is checked on the ontology as it is, and is one step for Undo. */
final class Changes {
  private Changes() {}

  /** Tells {@code refused} why, if nothing was changed. */
  static void apply(
      Session session,
      List<OWLAxiom> remove,
      List<OWLAxiom> add,
      Runnable done,
      Consumer<String> refused) {
    Engine engine = session.engine().orElseThrow();
    long edits = engine.edits();
    for (OWLAxiom axiom : remove) {
      if (removal(engine.ontology, axiom).isEmpty()) {
        refused.accept("no axiom states just " + session.manager.getRendering(axiom));
        return;
      }
    }
    // A worker of its own: a change must never be dropped for a newer job.
    session.ask(
        new Worker(),
        asked -> {
          if (add.isEmpty()) {
            return ""; // To take axioms away breaks nothing.
          }
          asked.catchUp();
          return asked.editor().objection(written(add), written(remove));
        },
        objection -> {
          if (session.engine().orElse(null) != engine) {
            refused.accept("the check was stopped");
          } else if (engine.edits() != edits) {
            apply(session, remove, add, done, refused);
          } else if (!objection.isEmpty()) {
            refused.accept(objection);
          } else {
            List<OWLOntologyChange> changes = new ArrayList<>(removals(engine.ontology, remove));
            add.forEach(axiom -> changes.add(new AddAxiom(engine.ontology, axiom)));
            session.manager.applyChanges(changes);
            done.run();
          }
        },
        refused);
  }

  /** Whether the ontology or an import states the axiom, with or without annotations. */
  static boolean isStated(OWLOntology active, OWLAxiom axiom) {
    return !removal(active, axiom).isEmpty();
  }

  private static Map<OWLAxiom, Set<OWLOntology>> removal(OWLOntology active, OWLAxiom axiom) {
    Map<OWLAxiom, Set<OWLOntology>> found = new HashMap<>();
    for (OWLOntology ontology : active.getImportsClosure()) {
      for (OWLAxiom stated : near(ontology, axiom)) {
        if (stated.equalsIgnoreAnnotations(axiom) || listsPair(stated, axiom)) {
          found.computeIfAbsent(stated, key -> new HashSet<>()).add(ontology);
        }
      }
    }
    return found;
  }

  /** A list of disjoint classes gives way to shorter ones, which keep all its other pairs. */
  private static List<OWLOntologyChange> removals(OWLOntology active, List<OWLAxiom> axioms) {
    Map<OWLAxiom, Set<OWLOntology>> hit = new HashMap<>();
    axioms.forEach(axiom -> hit.putAll(removal(active, axiom)));
    List<OWLOntologyChange> changes = new ArrayList<>();
    hit.forEach(
        (stated, ontologies) -> {
          for (OWLOntology ontology : ontologies) {
            changes.add(new RemoveAxiom(ontology, stated));
            rest(stated, axioms).forEach(kept -> changes.add(new AddAxiom(ontology, kept)));
          }
        });
    return changes;
  }

  private static Stream<OWLAxiom> rest(OWLAxiom stated, List<OWLAxiom> removed) {
    OWLAxiom pair =
        removed.stream().filter(axiom -> listsPair(stated, axiom)).findFirst().orElse(null);
    if (pair == null) {
      return Stream.of(stated)
          .filter(kept -> removed.stream().noneMatch(kept::equalsIgnoreAnnotations));
    }
    return ((OWLDisjointClassesAxiom) pair)
        .getClassExpressions().stream()
            .map(((OWLDisjointClassesAxiom) stated)::getClassExpressionsMinus)
            .map(
                others ->
                    FunctionalSyntax.OWL.getOWLDisjointClassesAxiom(
                        others, stated.getAnnotations()))
            .flatMap(shorter -> rest(shorter, removed));
  }

  private static boolean listsPair(OWLAxiom list, OWLAxiom pair) {
    if (!(list instanceof OWLDisjointClassesAxiom && pair instanceof OWLDisjointClassesAxiom)) {
      return false;
    }
    Set<OWLClassExpression> all = ((OWLDisjointClassesAxiom) list).getClassExpressions();
    Set<OWLClassExpression> two = ((OWLDisjointClassesAxiom) pair).getClassExpressions();
    return all.size() > 2 && two.size() == 2 && all.containsAll(two);
  }

  /** To read every axiom of the type would be too slow for a whole table on the Swing thread. */
  private static Set<? extends OWLAxiom> near(OWLOntology ontology, OWLAxiom axiom) {
    if (axiom instanceof OWLSubClassOfAxiom && !((OWLSubClassOfAxiom) axiom).isGCI()) {
      return ontology.getSubClassAxiomsForSubClass(
          ((OWLSubClassOfAxiom) axiom).getSubClass().asOWLClass());
    }
    if (axiom instanceof OWLAnnotationAssertionAxiom) {
      return ontology.getAnnotationAssertionAxioms(
          ((OWLAnnotationAssertionAxiom) axiom).getSubject());
    }
    return axiom.getSignature().stream()
        .filter(term -> !term.isBuiltIn())
        .max(Comparator.comparing(OWLEntity::isOWLNamedIndividual))
        .map(ontology::getReferencingAxioms)
        .orElse(Set.of());
  }

  private static List<String> written(List<OWLAxiom> axioms) {
    return axioms.stream().map(new FunctionalSyntax()::of).collect(Collectors.toList());
  }
}
