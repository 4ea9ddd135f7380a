package org.axiomscore.owlapi;

import static org.junit.jupiter.api.Assertions.*;
import static org.semanticweb.owlapi.apibinding.OWLFunctionalSyntaxFactory.*;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.axiomscore.AxiomScorer;
import org.axiomscore.Kind;
import org.axiomscore.Prediction;
import org.axiomscore.Source;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.model.AddImport;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyManager;

/** Trains on the example as the OWL API holds it: imported, and with unsaved axioms. */
class OwlScorerTest {
  private static final String PARK = "http://example.org/park#";
  private static final Path EXAMPLE = Path.of("../../models/example.ttl");
  private static final OWLDataFactory OWL = OWLManager.getOWLDataFactory();
  private static final OWLClass OTTER = named("Otter");
  private static final OWLClass ANIMAL = named("Animal");
  private static final OWLClass CARNIVORE = named("Carnivore");
  private static final OWLObjectProperty EATS = ObjectProperty(IRI.create(PARK + "eats"));
  private static final OWLObjectProperty PREFERS = ObjectProperty(IRI.create(PARK + "prefers"));
  private static final Set<String> TASKS = ConcurrentHashMap.newKeySet();

  @TempDir static Path folder;
  private static OWLOntology park;
  private static AxiomScorer scorer;
  private static OwlScorer owl;

  @BeforeAll
  static void train() throws Exception {
    OWLOntologyManager manager = OWLManager.createOWLOntologyManager();
    park = manager.loadOntologyFromOntologyDocument(EXAMPLE.toFile());
    OWLOntology edited = manager.createOntology();
    manager.applyChange(
        new AddImport(
            edited, OWL.getOWLImportsDeclaration(park.getOntologyID().getOntologyIRI().get())));
    manager.addAxiom(edited, SubClassOf(named("SeaOtter"), OTTER));
    manager.addAxiom(edited, ClassAssertion(named("SeaOtter"), AnonymousIndividual()));
    manager.addAxiom(
        edited,
        AnnotationAssertion(
            OWL.getRDFSLabel(), named("SeaOtter").getIRI(), Literal("a \"b\" \\ é\n)")));
    Path snapshot = folder.resolve("edited ontology.ofn");
    Snapshot.write(edited, snapshot);
    scorer =
        AxiomScorer.builder()
            .ontology(snapshot)
            .model(folder.resolve("new.axs"))
            .train()
            .publicTerm("owl:Thing")
            .progress((task, done, total) -> TASKS.add(task))
            .start();
    owl = new OwlScorer(scorer);
  }

  @AfterAll
  static void stop() {
    scorer.close();
  }

  @Test
  void trainingSawImportsAndEditsAndReportedProgress() {
    assertTrue(scorer.classes().contains(PARK + "SeaOtter"));
    assertEquals(29, owl.assess(SubClassOf(OTTER, CARNIVORE)).support());
    assertTrue(TASKS.size() > 1, TASKS.toString());
  }

  @Test
  void aSnapshotIsTheSameOntologyAsItsFile() throws Exception {
    Path snapshot = folder.resolve("park.ofn");
    Snapshot.write(park, snapshot);
    try (AxiomScorer other =
        AxiomScorer.builder()
            .ontology(snapshot)
            .model(EXAMPLE.resolveSibling("example.axs"))
            .start()) {
      assertTrue(other.workspace().modelIsCurrent());
    }
  }

  @Test
  void axiomsMeanWhatTheirManchesterTextMeans() {
    Map<OWLAxiom, String> texts =
        Map.of(
            SubClassOf(OTTER, CARNIVORE, Set.of(Annotation(OWL.getRDFSComment(), Literal("why")))),
                "Otter SubClassOf Carnivore",
            DisjointClasses(OTTER, named("Bird"), CARNIVORE),
                "DisjointClasses(Otter Bird Carnivore)",
            SubClassOf(
                    ObjectIntersectionOf(ANIMAL, ObjectComplementOf(OTTER)),
                    ObjectSomeValuesFrom(EATS, OWLThing())),
                "Animal and not Otter SubClassOf eats some owl:Thing",
            EquivalentClasses(
                    named("Food"), ObjectMinCardinality(2, ObjectInverseOf(EATS), ANIMAL)),
                "Food EquivalentTo inverse eats min 2 Animal",
            SubObjectPropertyOf(PREFERS, EATS), "prefers SubPropertyOf eats",
            ObjectPropertyDomain(EATS, ANIMAL), "eats Domain Animal",
            ObjectPropertyRange(EATS, ANIMAL), "eats Range Animal");
    texts.forEach(
        (axiom, text) -> {
          assertEquals(Source.EXACT, owl.assess(axiom).source(), text);
          assertEquals(scorer.assess(text).toString(), owl.assess(axiom).toString());
          assertEquals(
              scorer.tryPredict(List.of(text)).toString(),
              owl.tryPredict(List.of(axiom)).toString());
        });
  }

  @Test
  void expressionsArePredicted() {
    OWLAxiom axiom =
        SubClassOf(
            ObjectUnionOf(OTTER, named("Penguin")), ObjectSomeValuesFrom(EATS, named("Food")));
    assertEquals(Source.PREDICTED, owl.predict(axiom).source());
    // The added sea otter eats nothing, and is the one counterexample.
    assertEquals(1, owl.assess(axiom).counterexamples());
    assertEquals(owl.assess(axiom).score(), owl.score(axiom), 0.1);
  }

  @Test
  void axiomsThatCannotBeScoredAreNaN() {
    OWLAxiom sound = SubClassOf(OTTER, CARNIVORE);
    List<OWLAxiom> axioms =
        List.of(
            TransitiveObjectProperty(EATS),
            EquivalentClasses(OTTER, OTTER),
            SubClassOf(named("Yeti"), ANIMAL),
            sound);
    assertArrayEquals(
        new double[] {Double.NaN, Double.NaN, Double.NaN, owl.score(sound)},
        owl.tryScore(axioms),
        1e-6);
    List<Prediction> predictions = owl.tryPredict(axioms);
    assertTrue(
        predictions.get(0).toString().contains("TransitiveObjectProperty"), predictions.toString());
  }

  @Test
  void classesAreEncodedByTheirIris() {
    assertArrayEquals(
        scorer.encode(Kind.SUBCLASS, PARK + "Otter", PARK + "Animal"),
        owl.encode(Kind.SUBCLASS, OTTER, ANIMAL));
  }

  private static OWLClass named(String name) {
    return OWL.getOWLClass(IRI.create(PARK + name));
  }
}
