// SPDX-License-Identifier: GPL-3.0-or-later
package org.axiomscore.dllearner;

import org.dllearner.algorithms.celoe.OEHeuristicRuntime;
import org.dllearner.core.ComponentAnn;

/** CELOE's usual heuristic, for configurations that name this one. Its two options do nothing. */
@ComponentAnn(name = "axiomscore heuristic", shortName = "axiomscore_heuristic", version = 0.1)
public final class GuidedHeuristic extends OEHeuristicRuntime {
  public void setOperator(GuidedOperator unused) {}

  public void setScoreBonusFactor(double unused) {}
}
