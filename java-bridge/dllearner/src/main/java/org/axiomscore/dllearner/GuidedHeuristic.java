// SPDX-License-Identifier: GPL-3.0-or-later
package org.axiomscore.dllearner;

import org.dllearner.algorithms.celoe.OEHeuristicRuntime;
import org.dllearner.algorithms.celoe.OENode;
import org.dllearner.core.ComponentAnn;
import org.dllearner.core.ComponentInitException;
import org.springframework.beans.factory.annotation.Autowired;

/** CELOE's usual heuristic, with a bonus for a node that is predicted to define the class. */
@ComponentAnn(name = "axiomscore heuristic", shortName = "axiomscore_heuristic", version = 0.1)
public final class GuidedHeuristic extends OEHeuristicRuntime {
  private GuidedOperator operator;
  private double scoreBonusFactor = 0.02;

  /** The operator whose scores are used. The heuristic itself never calls Python. */
  @Autowired
  public void setOperator(GuidedOperator operator) {
    this.operator = operator;
  }

  /** What a predicted score of 1 is worth, in units of accuracy. */
  public void setScoreBonusFactor(double scoreBonusFactor) {
    this.scoreBonusFactor = scoreBonusFactor;
  }

  @Override
  public void init() throws ComponentInitException {
    Options.required(operator, this, "GuidedOperator as its operator");
    super.init();
  }

  @Override
  public double getNodeScore(OENode node) {
    return super.getNodeScore(node)
        + scoreBonusFactor * Math.max(0, operator.promise(node.getDescription()));
  }
}
