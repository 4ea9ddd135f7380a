package org.axiomscore.examples;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.axiomscore.AxiomScoreException;
import org.axiomscore.AxiomScorer;
import org.axiomscore.Logic;
import org.axiomscore.Prediction;
import org.axiomscore.owlapi.OwlScorer;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLDisjointClassesAxiom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyCreationException;
import org.semanticweb.owlapi.reasoner.OWLReasoner;
import org.semanticweb.owlapi.reasoner.structural.StructuralReasonerFactory;

/**
 * Generate and test, level by level: finds general disjointness axioms that a model believes.
 *
 * <p>The first level is every pair of siblings. A pair that fails is refined by putting a child in
 * place of one of its classes. Each level is scored in one call.
 */
public final class LevelwiseSearch {
  private static final double ACCEPTED = 0.85;

  private final OWLDataFactory factory = OWLManager.getOWLDataFactory();
  private final OWLReasoner hierarchy;
  private final Set<String> known;
  private final Set<OWLDisjointClassesAxiom> found = new HashSet<>();

  private LevelwiseSearch(OWLOntology ontology, List<String> classes) {
    known = new HashSet<>(classes);
    hierarchy = new StructuralReasonerFactory().createReasoner(ontology);
  }

  public static void main(String[] args) throws OWLOntologyCreationException {
    if (args.length != 2) {
      System.err.println("usage: java -jar axiomscore-examples.jar ONTOLOGY MODEL");
      System.exit(2);
    }
    OWLOntology ontology =
        OWLManager.createOWLOntologyManager().loadOntologyFromOntologyDocument(new File(args[0]));
    try (AxiomScorer scorer = AxiomScorer.start(Path.of(args[1]))) {
      new LevelwiseSearch(ontology, scorer.classes()).run(new OwlScorer(scorer));
    } catch (AxiomScoreException failure) {
      System.err.println("error: " + failure.getMessage());
      System.exit(2);
    }
  }

  private void run(OwlScorer scorer) {
    Set<OWLDisjointClassesAxiom> seen = new TreeSet<>();
    Set<OWLDisjointClassesAxiom> level = siblings();
    for (int depth = 1; !level.isEmpty(); depth++) {
      seen.addAll(level);
      List<OWLDisjointClassesAxiom> candidates = new ArrayList<>(level);
      List<Prediction> predictions = scorer.predict(candidates);
      Set<OWLDisjointClassesAxiom> next = new TreeSet<>();
      for (int i = 0; i < candidates.size(); i++) {
        Prediction prediction = predictions.get(i);
        if (prediction.logic() == Logic.OPEN && prediction.score() > ACCEPTED) {
          accept(candidates.get(i), prediction);
        } else if (prediction.logic() != Logic.ENTAILED) {
          next.addAll(refinements(candidates.get(i)));
        }
      }
      System.err.printf(
          "level %d: %d candidates, %d axioms so far%n", depth, level.size(), found.size());
      next.removeIf(seen::contains);
      level = next;
    }
  }

  private void accept(OWLDisjointClassesAxiom axiom, Prediction prediction) {
    if (!followsFromFound(axiom)) {
      found.add(axiom);
      System.out.printf(
          Locale.ROOT, "%.3f %s %s%n", prediction.score(), prediction.source(), axiom);
    }
  }

  private Set<OWLDisjointClassesAxiom> siblings() {
    Set<OWLDisjointClassesAxiom> pairs = new TreeSet<>();
    Set<OWLClass> parents =
        hierarchy.getSuperClasses(factory.getOWLNothing(), false).getFlattened();
    for (OWLClass parent : parents) {
      Set<OWLClass> children = children(parent);
      children.forEach(child -> addPairs(child, children, pairs));
    }
    return pairs;
  }

  private Set<OWLDisjointClassesAxiom> refinements(OWLDisjointClassesAxiom axiom) {
    List<OWLClassExpression> sides = axiom.getClassExpressionsAsList();
    Set<OWLDisjointClassesAxiom> pairs = new TreeSet<>();
    addPairs(sides.get(0), children(sides.get(1)), pairs);
    addPairs(sides.get(1), children(sides.get(0)), pairs);
    return pairs;
  }

  private void addPairs(
      OWLClassExpression one, Set<OWLClass> others, Set<OWLDisjointClassesAxiom> pairs) {
    for (OWLClass other : others) {
      if (!other.equals(one)) {
        pairs.add(factory.getOWLDisjointClassesAxiom(one, other));
      }
    }
  }

  private Set<OWLClass> children(OWLClassExpression parent) {
    Set<OWLClass> children = new TreeSet<>(hierarchy.getSubClasses(parent, true).getFlattened());
    // Leaves out owl:Nothing, and the datatypes that the OWL API takes for classes in DBpedia.
    children.removeIf(child -> !known.contains(child.getIRI().toString()));
    return children;
  }

  private boolean followsFromFound(OWLDisjointClassesAxiom axiom) {
    List<OWLClassExpression> sides = axiom.getClassExpressionsAsList();
    Set<OWLDisjointClassesAxiom> general = new HashSet<>();
    Set<OWLClass> right = withAncestors(sides.get(1));
    withAncestors(sides.get(0)).forEach(left -> addPairs(left, right, general));
    return general.stream().anyMatch(found::contains);
  }

  private Set<OWLClass> withAncestors(OWLClassExpression named) {
    Set<OWLClass> classes = new HashSet<>(hierarchy.getSuperClasses(named, false).getFlattened());
    classes.add(named.asOWLClass());
    return classes;
  }
}
