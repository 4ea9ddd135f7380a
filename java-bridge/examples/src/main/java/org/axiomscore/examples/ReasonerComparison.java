package org.axiomscore.examples;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.axiomscore.AxiomScorer;
import org.axiomscore.owlapi.OwlScorer;
import org.semanticweb.HermiT.Configuration;
import org.semanticweb.HermiT.Reasoner;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyCreationException;
import org.semanticweb.owlapi.reasoner.InferenceType;
import org.semanticweb.owlapi.reasoner.OWLReasoner;

/**
 * A random generate-and-test loop, timed with three tests: a predicted score for one axiom at a
 * time, the same in batches, and HermiT's entailment check.
 *
 * <p>Prints a line for each shape of axiom: the shape, the number of candidates, and the three
 * speeds in axioms a second, separated by tabs.
 */
public final class ReasonerComparison {
  private static final int DRAWS = 4000;
  private static final int BATCH = 500;

  private final OWLDataFactory owl = OWLManager.getOWLDataFactory();
  private final Random random = new Random(0);
  private final List<OWLClass> classes;
  private final List<OWLObjectProperty> properties;
  private final OWLReasoner hermit;
  private final Path model;

  private ReasonerComparison(OWLOntology ontology, Path model) {
    this.model = model;
    classes = new ArrayList<>(new TreeSet<>(ontology.getClassesInSignature()));
    classes.removeIf(OWLClass::isBuiltIn);
    properties = new ArrayList<>(new TreeSet<>(ontology.getObjectPropertiesInSignature()));
    Configuration lenient = new Configuration();
    lenient.ignoreUnsupportedDatatypes = true;
    hermit = new Reasoner(lenient, ontology);
    hermit.precomputeInferences(InferenceType.CLASS_HIERARCHY);
  }

  public static void main(String[] args) throws OWLOntologyCreationException {
    if (args.length != 2) {
      System.err.println("usage: ReasonerComparison ONTOLOGY MODEL");
      System.exit(2);
    }
    OWLOntology ontology =
        OWLManager.createOWLOntologyManager().loadOntologyFromOntologyDocument(new File(args[0]));
    new ReasonerComparison(ontology, Path.of(args[1])).run();
  }

  private void run() {
    compare("A SubClassOf B", () -> owl.getOWLSubClassOfAxiom(any(classes), any(classes)));
    compare("A DisjointWith B", this::disjointness);
    compare(
        "A SubClassOf B and p some C",
        () ->
            owl.getOWLSubClassOfAxiom(
                any(classes),
                owl.getOWLObjectIntersectionOf(
                    any(classes), owl.getOWLObjectSomeValuesFrom(any(properties), any(classes)))));
  }

  private void compare(String shape, Supplier<OWLAxiom> generator) {
    // The first half warms up. No axiom comes twice, so that no cache holds its answer.
    List<OWLAxiom> drawn =
        Stream.generate(generator).limit(DRAWS).distinct().collect(Collectors.toList());
    System.out.printf(
        Locale.ROOT,
        "%s\t%d\t%.0f\t%.0f\t%.0f%n",
        shape,
        drawn.size() - drawn.size() / 2,
        predictedSpeed(drawn, 1),
        predictedSpeed(drawn, BATCH),
        speed(drawn, 1, batch -> hermit.isEntailed(batch.get(0))));
  }

  private double predictedSpeed(List<OWLAxiom> drawn, int batchSize) {
    try (AxiomScorer python = AxiomScorer.start(model)) {
      OwlScorer scorer = new OwlScorer(python);
      return speed(drawn, batchSize, batchSize == 1 ? b -> scorer.score(b.get(0)) : scorer::score);
    }
  }

  private static double speed(List<OWLAxiom> drawn, int batchSize, Consumer<List<OWLAxiom>> test) {
    List<OWLAxiom> timed = drawn.subList(drawn.size() / 2, drawn.size());
    loop(drawn.subList(0, drawn.size() / 2), batchSize, test);
    long start = System.nanoTime();
    loop(timed, batchSize, test);
    return timed.size() * 1e9 / (System.nanoTime() - start);
  }

  private static void loop(List<OWLAxiom> axioms, int batchSize, Consumer<List<OWLAxiom>> test) {
    for (int start = 0; start < axioms.size(); start += batchSize) {
      test.accept(axioms.subList(start, Math.min(start + batchSize, axioms.size())));
    }
  }

  private OWLAxiom disjointness() {
    OWLClass one = any(classes);
    OWLClass other = any(classes);
    return one.equals(other) ? disjointness() : owl.getOWLDisjointClassesAxiom(one, other);
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
