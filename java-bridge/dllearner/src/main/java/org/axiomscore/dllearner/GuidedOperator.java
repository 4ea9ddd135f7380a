// SPDX-License-Identifier: GPL-3.0-or-later
package org.axiomscore.dllearner;

import java.util.Set;
import java.util.TreeSet;
import org.axiomscore.AxiomScoreException;
import org.axiomscore.owlapi.SearchGuide;
import org.dllearner.core.ComponentAnn;
import org.dllearner.core.ComponentInitException;
import org.dllearner.core.LearningProblem;
import org.dllearner.refinementoperators.RhoDRDown;
import org.dllearner.utilities.owl.OWLClassExpressionUtils;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.springframework.beans.factory.annotation.Autowired;

/** CELOE's usual operator, with each expansion pruned and ordered by predicted scores. */
@ComponentAnn(name = "axiomscore operator", shortName = "axiomscore_rho", version = 0.1)
public final class GuidedOperator extends RhoDRDown {
  private ScoreModel model;
  private LearningProblem learningProblem;
  private Double noisePercentage;
  private SearchGuide guide;

  @Autowired
  public void setModel(ScoreModel model) {
    this.model = model;
  }

  /** A class learning problem: a model knows classes, not lists of examples. */
  @Autowired
  public void setLearningProblem(LearningProblem learningProblem) {
    this.learningProblem = learningProblem;
  }

  /** CELOE's own value, which it does not tell its operator. Above 0, less is pruned. */
  public void setNoisePercentage(double noisePercentage) {
    this.noisePercentage = noisePercentage;
  }

  @Override
  public void init() throws ComponentInitException {
    Options.required(getReasoner(), this, "reasoner");
    boolean noisy = Options.required(noisePercentage, this, "noisePercentage, as CELOE's") > 0;
    OWLClass target = Options.classToDescribe(learningProblem, this);
    try {
      guide =
          new SearchGuide(
              Options.required(model, this, "model").scorer(),
              target,
              getReasoner().getSuperClasses(target),
              type -> getSubHierarchy().getSuperClasses(type, false),
              noisy);
    } catch (AxiomScoreException refusal) {
      throw new ComponentInitException("axiomscore: " + refusal.getMessage(), refusal);
    }
    super.init();
  }

  @Override
  public Set<OWLClassExpression> refine(OWLClassExpression description, int maxLength) {
    Set<OWLClassExpression> refinements = new TreeSet<>(super.refine(description, maxLength));
    // CELOE skips the shorter ones, having met them in the node's earlier expansions.
    refinements.removeIf(c -> OWLClassExpressionUtils.getLength(c) < maxLength);
    try {
      return guide.select(description, refinements);
    } catch (AxiomScoreException failure) {
      throw ScoreModel.stop(failure);
    }
  }

  double promise(OWLClassExpression candidate) {
    return guide.promise(candidate);
  }
}
