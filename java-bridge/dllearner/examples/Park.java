// SPDX-License-Identifier: GPL-3.0-or-later

import java.util.Set;
import java.util.TreeSet;
import org.axiomscore.dllearner.GuidedOperator;
import org.axiomscore.dllearner.RerankedLearner;
import org.axiomscore.dllearner.ScoreModel;
import org.dllearner.algorithms.celoe.CELOE;
import org.dllearner.core.ComponentInitException;
import org.dllearner.kb.OWLFile;
import org.dllearner.learningproblems.ClassLearningProblem;
import org.dllearner.reasoning.ClosedWorldReasoner;
import org.dllearner.reasoning.OWLAPIReasoner;
import org.dllearner.reasoning.ReasonerImplementation;
import org.semanticweb.owlapi.model.IRI;

/** What celoe.conf and rerank.conf do, from Java. Run it from the repository's root. */
public final class Park {
  public static void main(String[] args) throws ComponentInitException {
    OWLFile source = new OWLFile("models/example.ttl");
    source.init();
    OWLAPIReasoner base = new OWLAPIReasoner(source);
    base.setReasonerImplementation(ReasonerImplementation.STRUCTURAL);
    base.init();
    ClosedWorldReasoner reasoner = new ClosedWorldReasoner(base);
    reasoner.init();
    ClassLearningProblem problem = new ClassLearningProblem(reasoner);
    problem.setClassToDescribe(IRI.create("http://example.org/park#Otter"));
    problem.setCheckConsistency(false);
    problem.init();

    GuidedOperator operator = new GuidedOperator();
    operator.setReasoner(reasoner);
    operator.setLearningProblem(problem);

    CELOE celoe = new CELOE(problem, reasoner);
    celoe.setOperator(operator);
    celoe.setIgnoredConcepts(new TreeSet<>(Set.of(problem.getClassToDescribe())));
    celoe.setStopOnFirstDefinition(true);
    celoe.init(); // This initialises the operator too.
    celoe.start();
    System.out.println("Best description: " + celoe.getCurrentlyBestDescription());

    try (ScoreModel model = new ScoreModel()) {
      model.setFileName("models/example.axs");
      model.init();

      RerankedLearner learner = new RerankedLearner();
      learner.setSource(source);
      learner.setLearningProblem(problem);
      learner.setModel(model);
      learner.setAxiomType("SubClassOf");
      learner.init();
      learner.start();
      System.out.println("Best axiom: " + learner.getRanking().get(0).suggestion().getAxiom());
    }
  }
}
