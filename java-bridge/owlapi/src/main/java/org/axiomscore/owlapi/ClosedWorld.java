package org.axiomscore.owlapi;

import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.model.HasCardinality;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataExactCardinality;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLNaryBooleanClassExpression;
import org.semanticweb.owlapi.model.OWLObjectCardinalityRestriction;
import org.semanticweb.owlapi.model.OWLObjectComplementOf;
import org.semanticweb.owlapi.model.OWLObjectExactCardinality;
import org.semanticweb.owlapi.model.OWLObjectMaxCardinality;
import org.semanticweb.owlapi.model.OWLQuantifiedObjectRestriction;

/**
 * Bounds on the members that a closed-world reasoner gives a class expression.
 *
 * <p>Scores are open-world: {@code not} needs evidence, and {@code only} and the cardinalities need
 * a successor. An expression that uses them has fewer members for us than for the reasoner.
 */
final class ClosedWorld {
  private static final OWLDataFactory OWL = OWLManager.getOWLDataFactory();

  private ClosedWorld() {}

  /** An expression that, as it is scored, holds every closed-world member. */
  static OWLClassExpression around(OWLClassExpression expression) {
    return above(withoutMinZero(expression).getNNF());
  }

  /** An expression that, as it is scored, holds no closed-world member. */
  static OWLClassExpression outside(OWLClassExpression expression) {
    return below(withoutMinZero(expression).getComplementNNF());
  }

  /** The OWL API takes the complement of "at least 0" to be "at most 0". */
  private static OWLClassExpression withoutMinZero(OWLClassExpression expression) {
    switch (expression.getClassExpressionType()) {
      case OBJECT_EXACT_CARDINALITY:
        return withoutMinZero(((OWLObjectExactCardinality) expression).asIntersectionOfMinMax());
      case DATA_EXACT_CARDINALITY:
        return withoutMinZero(((OWLDataExactCardinality) expression).asIntersectionOfMinMax());
      case OBJECT_MIN_CARDINALITY:
      case DATA_MIN_CARDINALITY:
        return ((HasCardinality) expression).getCardinality() == 0
            ? OWL.getOWLThing()
            : withParts(expression, ClosedWorld::withoutMinZero);
      default:
        return withParts(expression, ClosedWorld::withoutMinZero);
    }
  }

  private static OWLClassExpression above(OWLClassExpression expression) {
    switch (expression.getClassExpressionType()) {
      case OBJECT_COMPLEMENT_OF:
      case OBJECT_ALL_VALUES_FROM:
      case OBJECT_MAX_CARDINALITY:
      case DATA_ALL_VALUES_FROM:
      case DATA_MAX_CARDINALITY:
        return OWL.getOWLThing();
      default:
        return withParts(expression, ClosedWorld::above);
    }
  }

  private static OWLClassExpression below(OWLClassExpression expression) {
    // The larger the filler, the fewer have at most so many successors in it.
    boolean atMost = expression instanceof OWLObjectMaxCardinality;
    return withParts(expression, atMost ? ClosedWorld::above : ClosedWorld::below);
  }

  private static OWLClassExpression withParts(
      OWLClassExpression expression, UnaryOperator<OWLClassExpression> change) {
    switch (expression.getClassExpressionType()) {
      case OBJECT_INTERSECTION_OF:
        return OWL.getOWLObjectIntersectionOf(operands(expression, change));
      case OBJECT_UNION_OF:
        return OWL.getOWLObjectUnionOf(operands(expression, change));
      case OBJECT_COMPLEMENT_OF:
        return change
            .apply(((OWLObjectComplementOf) expression).getOperand())
            .getObjectComplementOf();
      case OBJECT_SOME_VALUES_FROM:
        var some = (OWLQuantifiedObjectRestriction) expression;
        return OWL.getOWLObjectSomeValuesFrom(some.getProperty(), change.apply(some.getFiller()));
      case OBJECT_ALL_VALUES_FROM:
        var only = (OWLQuantifiedObjectRestriction) expression;
        return OWL.getOWLObjectAllValuesFrom(only.getProperty(), change.apply(only.getFiller()));
      case OBJECT_MIN_CARDINALITY:
        var min = (OWLObjectCardinalityRestriction) expression;
        return OWL.getOWLObjectMinCardinality(
            min.getCardinality(), min.getProperty(), change.apply(min.getFiller()));
      case OBJECT_MAX_CARDINALITY:
        var max = (OWLObjectCardinalityRestriction) expression;
        return OWL.getOWLObjectMaxCardinality(
            max.getCardinality(), max.getProperty(), change.apply(max.getFiller()));
      default:
        return expression;
    }
  }

  private static Set<OWLClassExpression> operands(
      OWLClassExpression expression, UnaryOperator<OWLClassExpression> change) {
    return ((OWLNaryBooleanClassExpression) expression)
        .getOperands().stream().map(change).collect(Collectors.toSet());
  }
}
