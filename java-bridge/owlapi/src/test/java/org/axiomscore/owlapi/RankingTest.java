package org.axiomscore.owlapi;

import static org.junit.jupiter.api.Assertions.*;
import static org.semanticweb.owlapi.apibinding.OWLFunctionalSyntaxFactory.*;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.axiomscore.AxiomScorer;
import org.junit.jupiter.api.Test;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;

class RankingTest {
  @Test
  void rankingLeavesWhatHasNoScoreInItsPlace() {
    List<OWLAxiom> suggestions =
        List.of(
            SubClassOf(named("Otter"), named("Reptile")),
            SubClassOf(named("Otter"), named("Dragon")),
            SubClassOf(named("Otter"), named("Mammal")));
    try (AxiomScorer python = AxiomScorer.start(Path.of("../../models/example.axs"))) {
      var ranking = Ranking.of(new OwlScorer(python), suggestions, axiom -> axiom);
      assertEquals(
          List.of(suggestions.get(2), suggestions.get(1), suggestions.get(0)),
          ranking.stream().map(Ranking.Entry::suggestion).collect(Collectors.toList()));
      assertEquals(1, ranking.get(0).prediction().score(), 0.1);
      assertFalse(ranking.get(1).isScored());
    }
  }

  private static OWLClass named(String name) {
    return Class(IRI.create("http://example.org/park#" + name));
  }
}
