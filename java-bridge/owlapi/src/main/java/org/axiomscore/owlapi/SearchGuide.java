package org.axiomscore.owlapi;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.axiomscore.AxiomScoreException;
import org.axiomscore.Prediction;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLObjectComplementOf;

/**
 * Prunes and orders the refinements of a top-down search for a description of a class, by predicted
 * scores. The search is taken to test its candidates under the closed world.
 *
 * <p>Each axiom is scored once, so nothing changes during a run. Not thread-safe.
 */
public final class SearchGuide {
  private static final OWLDataFactory OWL = OWLManager.getOWLDataFactory();

  /** A disjointness that scores higher has no counterexample, but for the model's error. */
  private static final double NO_OVERLAP = 0.98;

  private final OwlScorer scorer;
  private final Function<OWLClassExpression, ? extends Set<? extends OWLClassExpression>> ancestors;
  private final OWLClassExpression target;
  private final Set<? extends OWLClassExpression> scope;
  private final double leastCovering;
  private final double leastSparing;
  private final Map<OWLAxiom, Prediction> predictions = new HashMap<>();
  private final Map<OWLClassExpression, Double> promises = new HashMap<>();

  /**
   * @param scope the classes whose common members are the examples, positive and negative
   * @param ancestors all the superclasses of a class that the search may use
   * @param noisy whether a description may leave out some members of the target
   * @throws AxiomScoreException if the model cannot score expressions about the target
   */
  public SearchGuide(
      OwlScorer scorer,
      OWLClass target,
      Set<? extends OWLClassExpression> scope,
      Function<OWLClassExpression, ? extends Set<? extends OWLClassExpression>> ancestors,
      boolean noisy) {
    this.scorer = scorer;
    this.scope = scope;
    this.ancestors = ancestors;
    this.target = asExpression(target);
    // With noise, these are the scores at which half of the support is counterexamples.
    leastCovering = noisy ? -0.87 : 0.5;
    leastSparing = noisy ? 0.13 : 0.9;
    if (Double.isNaN(scorer.predict(covering(OWL.getOWLThing())).score())) {
      throw new AxiomScoreException("the model knows no individuals of " + target.toStringID());
    }
  }

  /**
   * The refinements that are worth a reasoner's time, the most promising first. One that the model
   * cannot score is kept. All are scored in one batch.
   *
   * <p>A refinement that adds {@code not A} to no effect is dropped too. It may have been the only
   * way to {@code not B} for a superclass B, so those refinements are added.
   */
  public TreeSet<OWLClassExpression> select(
      OWLClassExpression parent, Collection<? extends OWLClassExpression> refinements) {
    Map<OWLClassExpression, Questions> candidates = new HashMap<>();
    Set<OWLClassExpression> inherited = parent.asConjunctSet();
    for (OWLClassExpression refinement : refinements) {
      Set<OWLClassExpression> rest = new HashSet<>(refinement.asConjunctSet());
      OWLClassExpression excluded = newlyExcluded(rest, inherited);
      if (excluded != null) {
        rest.remove(excluded.getObjectComplementOf());
        for (OWLClassExpression wider : ancestors.apply(excluded)) {
          if (!wider.isOWLThing()) {
            candidates.computeIfAbsent(
                both(wider.getObjectComplementOf(), rest), c -> new Questions(c, wider, rest));
          }
        }
      }
      candidates.put(refinement, new Questions(refinement, excluded, rest));
    }
    predict(candidates.values().stream().flatMap(Questions::axioms));

    TreeSet<OWLClassExpression> selected =
        new TreeSet<>(
            Comparator.<OWLClassExpression>comparingDouble(c -> -promise(c))
                .thenComparing(Comparator.naturalOrder()));
    candidates.forEach(
        (candidate, questions) -> {
          if (!questions.isUseless()) {
            promises.putIfAbsent(
                candidate, questions.isScored() ? score(questions.defines, -1) : 0);
            selected.add(candidate);
          }
        });
    return selected;
  }

  /**
   * The predicted score, from -1 to 1, of a selected candidate as the target's definition; 0 if the
   * model cannot tell. It makes no call to Python.
   */
  public double promise(OWLClassExpression candidate) {
    return promises.computeIfAbsent(candidate, unseen -> 0.0);
  }

  private static OWLClassExpression newlyExcluded(
      Set<OWLClassExpression> conjuncts, Set<OWLClassExpression> inherited) {
    return conjuncts.stream()
        .filter(c -> c instanceof OWLObjectComplementOf && c.isClassExpressionLiteral())
        .filter(c -> !inherited.contains(c))
        .map(OWLClassExpression::getComplementNNF)
        .min(Comparator.naturalOrder())
        .orElse(null);
  }

  /** Axioms between two names have a predictor of their own, which the thresholds do not suit. */
  private static OWLClassExpression asExpression(OWLClassExpression named) {
    return OWL.getOWLObjectIntersectionOf(named, OWL.getOWLThing());
  }

  private static OWLClassExpression both(
      OWLClassExpression one, Set<? extends OWLClassExpression> others) {
    Set<OWLClassExpression> operands = new HashSet<>(others);
    operands.add(one);
    return operands.size() == 1 ? one : OWL.getOWLObjectIntersectionOf(operands);
  }

  private OWLAxiom covering(OWLClassExpression candidate) {
    return OWL.getOWLSubClassOfAxiom(target, ClosedWorld.around(candidate));
  }

  private void predict(Stream<OWLAxiom> axioms) {
    List<OWLAxiom> unknown =
        axioms.filter(a -> !predictions.containsKey(a)).distinct().collect(Collectors.toList());
    List<Prediction> answers = scorer.tryPredict(unknown);
    for (int i = 0; i < unknown.size(); i++) {
      predictions.put(unknown.get(i), answers.get(i));
    }
  }

  private double score(OWLAxiom axiom, double ifASideIsEmpty) {
    double score = predictions.get(axiom).score();
    return Double.isNaN(score) ? ifASideIsEmpty : score;
  }

  /** The axioms whose scores decide on one candidate. */
  private final class Questions {
    /** The target lies in the candidate. */
    private final OWLAxiom covers;

    /** The target has no member among what the candidate leaves out. */
    private final OWLAxiom spares;

    /** Among the examples, the candidate is the target. */
    private final OWLAxiom defines;

    /** No example is in the newly excluded class; null without one. */
    private final OWLAxiom excludesNone;

    Questions(
        OWLClassExpression candidate, OWLClassExpression excluded, Set<OWLClassExpression> rest) {
      covers = covering(candidate);
      spares = OWL.getOWLDisjointClassesAxiom(target, ClosedWorld.outside(candidate));
      defines = OWL.getOWLEquivalentClassesAxiom(target, both(candidate, scope));
      excludesNone =
          excluded == null
              ? null
              : OWL.getOWLDisjointClassesAxiom(
                  asExpression(excluded),
                  both(ClosedWorld.around(both(OWL.getOWLThing(), rest)), scope));
    }

    Stream<OWLAxiom> axioms() {
      return Stream.concat(Stream.of(covers, spares, defines), Stream.ofNullable(excludesNone));
    }

    boolean isScored() {
      return axioms().noneMatch(axiom -> predictions.get(axiom).error().isPresent());
    }

    boolean isUseless() {
      return isScored()
          && (score(covers, -1) < leastCovering
              || score(spares, 1) < leastSparing
              || excludesNone != null && score(excludesNone, 1) > NO_OVERLAP);
    }
  }
}
