// SPDX-License-Identifier: GPL-3.0-or-later
package org.axiomscore.dllearner;

import org.dllearner.core.Component;
import org.dllearner.core.ComponentInitException;
import org.dllearner.core.LearningProblem;
import org.dllearner.learningproblems.ClassLearningProblem;
import org.semanticweb.owlapi.model.OWLClass;

/** Checks of a component's options. */
final class Options {
  private Options() {}

  static <T> T required(T value, Component owner, String option) throws ComponentInitException {
    if (value == null) {
      throw new ComponentInitException(owner.getClass().getSimpleName() + " needs a " + option);
    }
    return value;
  }

  static OWLClass classToDescribe(LearningProblem problem, Component owner)
      throws ComponentInitException {
    ClassLearningProblem aboutClass =
        problem instanceof ClassLearningProblem ? (ClassLearningProblem) problem : null;
    return required(aboutClass, owner, "learningProblem that is a class learning problem (clp)")
        .getClassToDescribe();
  }
}
