package org.axiomscore.owlapi;

import static org.junit.jupiter.api.Assertions.*;
import static org.semanticweb.owlapi.apibinding.OWLFunctionalSyntaxFactory.*;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.axiomscore.AxiomScoreException;
import org.axiomscore.AxiomScorer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLObjectProperty;

class SearchGuideTest {
  private static final String PARK = "http://example.org/park#";
  private static final Path MODEL = Path.of("../../models/example.axs");
  private static final OWLObjectProperty LIVES_IN = ObjectProperty(IRI.create(PARK + "livesIn"));
  private static final OWLObjectProperty IN_ZONE = ObjectProperty(IRI.create(PARK + "inZone"));

  private static AxiomScorer python;

  @BeforeAll
  static void start() {
    python = AxiomScorer.start(MODEL);
  }

  @AfterAll
  static void stop() {
    python.close();
  }

  @Test
  void dropsWhatMissesTheTargetAndPutsTheBestFirst() {
    OWLClassExpression inPools = ObjectSomeValuesFrom(LIVES_IN, named("Pool"));
    OWLClassExpression inAviaries = ObjectSomeValuesFrom(LIVES_IN, named("Aviary"));
    TreeSet<OWLClassExpression> selected =
        select(
            penguins(), named("Animal"), named("Reptile"), inAviaries, not("Carnivore"), inPools);
    assertEquals(Set.of(named("Animal"), inPools), selected);

    OWLClassExpression bothKinds = ObjectUnionOf(named("KingPenguin"), named("GentooPenguin"));
    assertEquals(bothKinds, select(penguins(), named("Animal"), bothKinds).first());
  }

  @Test
  void keepsWhatHoldsOnlyUnderTheClosedWorld() {
    // No animal has a zone of its own.
    OWLClassExpression only = ObjectAllValuesFrom(IN_ZONE, named("Food"));
    OWLClassExpression atMost = ObjectMaxCardinality(1, IN_ZONE, OWLThing());
    assertEquals(Set.of(only, atMost), select(penguins(), only, atMost));
  }

  @Test
  void neverDropsWhatTheModelCannotScore() {
    OWLClassExpression unknown = ObjectIntersectionOf(named("Reptile"), named("Dragon"));
    SearchGuide guide = penguins();
    assertEquals(Set.of(unknown, not("Dragon")), select(guide, unknown, not("Dragon")));
    assertEquals(0, guide.promise(unknown));
  }

  @Test
  void anIdleNegationGivesWayToThatOfASuperclass() {
    // There are no kiwis, and lions are no birds; some birds are emus.
    SearchGuide guide =
        new SearchGuide(
            new OwlScorer(python),
            named("Eagle"),
            Set.of(named("Bird")),
            type ->
                type.equals(named("Kiwi"))
                    ? Set.of(named("FlightlessBird"), named("Bird"))
                    : Set.of(),
            false);
    assertEquals(
        Set.of(not("FlightlessBird"), not("Emu")),
        select(guide, not("Kiwi"), not("Lion"), not("Emu")));
  }

  @Test
  void withNoiseAFewMembersMayBeMissed() {
    // Two dolphins are mistyped as fish.
    OWLClassExpression most = not("Fish");
    OWLClassExpression none = named("Reptile");
    assertEquals(Set.of(), select(guide(python, "Dolphin", "Animal", false), most, none));
    assertEquals(Set.of(most), select(guide(python, "Dolphin", "Animal", true), most, none));
  }

  @Test
  void refusesATargetThatTheModelKnowsNothingOf() {
    for (String target : List.of("Kiwi", "Dragon")) {
      Exception refusal =
          assertThrows(AxiomScoreException.class, () -> guide(python, target, "Bird", false));
      assertTrue(refusal.getMessage().contains(target), refusal.getMessage());
    }
  }

  @Test
  void scoresOutliveTheScorerButNoneIsMadeUp() {
    AxiomScorer own = AxiomScorer.start(MODEL);
    SearchGuide guide = guide(own, "BirdOfPrey", "Bird", false);
    select(guide, named("Raptor"));
    own.close();
    assertEquals(Set.of(named("Raptor")), select(guide, named("Raptor")));
    assertEquals(1, guide.promise(named("Raptor")), 0.1);
    assertThrows(IllegalStateException.class, () -> select(guide, named("Carnivore")));
  }

  @Test
  void rankingLeavesWhatHasNoScoreInItsPlace() {
    List<OWLAxiom> suggestions =
        List.of(
            SubClassOf(named("Otter"), named("Reptile")),
            SubClassOf(named("Otter"), named("Dragon")),
            SubClassOf(named("Otter"), named("Mammal")));
    var ranking = Ranking.of(new OwlScorer(python), suggestions, axiom -> axiom);
    assertEquals(
        List.of(suggestions.get(2), suggestions.get(1), suggestions.get(0)),
        ranking.stream().map(Ranking.Entry::suggestion).collect(Collectors.toList()));
    assertEquals(1, ranking.get(0).prediction().score(), 0.1);
    assertFalse(ranking.get(1).isScored());
  }

  private static SearchGuide penguins() {
    return guide(python, "Penguin", "Bird", false);
  }

  private static SearchGuide guide(AxiomScorer scorer, String target, String scope, boolean noisy) {
    return new SearchGuide(
        new OwlScorer(scorer), named(target), Set.of(named(scope)), type -> Set.of(), noisy);
  }

  private static TreeSet<OWLClassExpression> select(
      SearchGuide guide, OWLClassExpression... refinements) {
    return guide.select(OWLThing(), List.of(refinements));
  }

  private static OWLClassExpression not(String name) {
    return ObjectComplementOf(named(name));
  }

  private static OWLClass named(String name) {
    return Class(IRI.create(PARK + name));
  }
}
