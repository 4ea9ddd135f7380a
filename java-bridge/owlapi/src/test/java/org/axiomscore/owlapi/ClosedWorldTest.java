package org.axiomscore.owlapi;

import static org.junit.jupiter.api.Assertions.*;
import static org.semanticweb.owlapi.apibinding.OWLFunctionalSyntaxFactory.*;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.axiomscore.Assessment;
import org.axiomscore.AxiomScorer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLIndividual;
import org.semanticweb.owlapi.model.OWLObjectProperty;

/** Random expressions, evaluated here under the closed world and by Python's exact scorer. */
class ClosedWorldTest {
  private static final int INDIVIDUALS = 16;
  private static final int CLASSES = 7;
  private static final OWLObjectProperty P = ObjectProperty(IRI.create("urn:test:p"));

  private final Random random = new Random(0);
  private final Set<OWLAxiom> facts = new HashSet<>();

  @Test
  void theBoundsHold(@TempDir Path folder) throws Exception {
    for (int x = 0; x < INDIVIDUALS; x++) {
      facts.add(ClassAssertion(type(x % CLASSES), individual(x)));
      facts.add(ClassAssertion(type(random.nextInt(3)), individual(x)));
      for (int successors = x % 4; successors > 0; successors--) {
        facts.add(link(x, random.nextInt(INDIVIDUALS)));
      }
    }
    Path file = folder.resolve("facts.ofn");
    Snapshot.write(OWLManager.createOWLOntologyManager().createOntology(facts), file);

    List<OWLAxiom> around = new ArrayList<>();
    List<OWLAxiom> outside = new ArrayList<>();
    List<OWLAxiom> itself = new ArrayList<>();
    while (around.size() < 250) {
      Drawn drawn = draw(3);
      OWLIndividual[] members =
          IntStream.range(0, INDIVIDUALS)
              .filter(drawn.holds)
              .mapToObj(ClosedWorldTest::individual)
              .toArray(OWLIndividual[]::new);
      if (members.length > 0) {
        around.add(SubClassOf(ObjectOneOf(members), ClosedWorld.around(drawn.expression)));
        outside.add(SubClassOf(ObjectOneOf(members), ClosedWorld.outside(drawn.expression)));
        itself.add(SubClassOf(ObjectOneOf(members), drawn.expression));
      }
    }
    try (AxiomScorer python = AxiomScorer.builder().ontology(file).start()) {
      OwlScorer scorer = new OwlScorer(python);
      List<Assessment> inAround = scorer.assess(around);
      List<Assessment> inOutside = scorer.assess(outside);
      for (int i = 0; i < around.size(); i++) {
        String example = itself.get(i).toString();
        assertEquals(inAround.get(i).support(), inAround.get(i).confirmations(), example);
        assertEquals(0, inOutside.get(i).confirmations(), example);
      }
      assertTrue(
          scorer.assess(itself).stream().anyMatch(a -> a.confirmations() < a.support()),
          "the expressions themselves are no bound");
    }
  }

  @Test
  void theBoundsKeepWhatBothReadingsShare() {
    OWLClassExpression shared = ObjectSomeValuesFrom(P, type(0));
    OWLClassExpression expression = ObjectIntersectionOf(shared, ObjectComplementOf(type(1)));
    assertEquals(ObjectIntersectionOf(shared, OWLThing()), ClosedWorld.around(expression));
    assertEquals(
        ObjectUnionOf(ObjectAllValuesFrom(P, ObjectComplementOf(type(0))), type(1)),
        ClosedWorld.outside(expression));
  }

  private Drawn draw(int depth) {
    if (depth == 0) {
      OWLClass type = type(random.nextInt(CLASSES));
      return new Drawn(type, x -> facts.contains(ClassAssertion(type, individual(x))));
    }
    Drawn a = draw(depth - 1);
    Drawn b = draw(random.nextInt(depth));
    OWLClassExpression c = a.expression;
    int n = random.nextInt(3);
    List<Drawn> choices =
        List.of(
            new Drawn(ObjectIntersectionOf(c, b.expression), a.holds.and(b.holds)),
            new Drawn(ObjectUnionOf(c, b.expression), a.holds.or(b.holds)),
            new Drawn(ObjectComplementOf(c), a.holds.negate()),
            new Drawn(ObjectSomeValuesFrom(P, c), x -> successors(x, a.holds) > 0),
            new Drawn(ObjectAllValuesFrom(P, c), x -> successors(x, a.holds.negate()) == 0),
            new Drawn(ObjectMinCardinality(n, P, c), x -> successors(x, a.holds) >= n),
            new Drawn(ObjectMaxCardinality(n, P, c), x -> successors(x, a.holds) <= n),
            new Drawn(ObjectExactCardinality(n, P, c), x -> successors(x, a.holds) == n));
    return choices.get(random.nextInt(choices.size()));
  }

  private long successors(int x, IntPredicate filler) {
    return IntStream.range(0, INDIVIDUALS)
        .filter(y -> facts.contains(link(x, y)) && filler.test(y))
        .count();
  }

  private static OWLAxiom link(int x, int y) {
    return ObjectPropertyAssertion(P, individual(x), individual(y));
  }

  private static OWLClass type(int number) {
    return Class(IRI.create("urn:test:C" + number));
  }

  private static OWLIndividual individual(int number) {
    return NamedIndividual(IRI.create("urn:test:x" + number));
  }

  private static final class Drawn {
    final OWLClassExpression expression;
    final IntPredicate holds;

    Drawn(OWLClassExpression expression, IntPredicate holds) {
      this.expression = expression;
      this.holds = holds;
    }
  }
}
