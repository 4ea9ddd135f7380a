// SPDX-License-Identifier: GPL-3.0-or-later
package org.axiomscore.dllearner;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.axiomscore.AxiomScoreException;
import org.axiomscore.owlapi.OwlScorer;
import org.axiomscore.owlapi.Ranking;
import org.dllearner.algorithms.DisjointClassesLearner;
import org.dllearner.algorithms.SimpleSubclassLearner;
import org.dllearner.core.AbstractAxiomLearningAlgorithm;
import org.dllearner.core.ComponentAnn;
import org.dllearner.core.ComponentInitException;
import org.dllearner.core.EvaluatedAxiom;
import org.dllearner.core.KnowledgeSource;
import org.dllearner.core.LearningAlgorithm;
import org.dllearner.core.LearningProblem;
import org.dllearner.core.SilentAxiomLearningProgressMonitor;
import org.dllearner.kb.LocalModelBasedSparqlEndpointKS;
import org.dllearner.kb.OWLOntologyKnowledgeSource;
import org.dllearner.kb.SparqlEndpointKS;
import org.dllearner.utilities.OwlApiJenaUtils;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Autowired;

/**
 * Runs DL-Learner's disjointness or subclass learner, and orders its suggestions by predicted
 * score. It builds the learner itself, since a .conf file cannot.
 */
@ComponentAnn(name = "axiomscore reranker", shortName = "axiomscore_rerank", version = 0.1)
public final class RerankedLearner implements LearningAlgorithm {
  private static final Logger LOG = LoggerFactory.getLogger(RerankedLearner.class);

  private ScoreModel model;
  private KnowledgeSource source;
  private LearningProblem learningProblem;
  private String axiomType;
  private OwlScorer scorer;
  private AbstractAxiomLearningAlgorithm<? extends OWLAxiom, ?, OWLClass> learner;
  private List<Ranking.Entry<EvaluatedAxiom<?>>> ranking = List.of();

  @Autowired
  public void setModel(ScoreModel model) {
    this.model = model;
  }

  /** An OWL file or ontology, or a SPARQL endpoint. */
  @Autowired
  public void setSource(KnowledgeSource source) {
    this.source = source;
  }

  /** A class learning problem, which names the class. */
  @Autowired
  @Override
  public void setLearningProblem(LearningProblem learningProblem) {
    this.learningProblem = learningProblem;
  }

  @Override
  public LearningProblem getLearningProblem() {
    return learningProblem;
  }

  /** "DisjointClasses" or "SubClassOf". */
  public void setAxiomType(String axiomType) {
    this.axiomType = axiomType;
  }

  @Override
  public void init() throws ComponentInitException {
    scorer = Options.required(model, this, "model").scorer();
    if ("DisjointClasses".equalsIgnoreCase(axiomType)) {
      learner = new DisjointClassesLearner(endpoint());
    } else if ("SubClassOf".equalsIgnoreCase(axiomType)) {
      learner = new SimpleSubclassLearner(endpoint());
    } else {
      throw new ComponentInitException(
          "axiomType must be DisjointClasses or SubClassOf, not " + axiomType);
    }
    learner.setEntityToDescribe(Options.classToDescribe(learningProblem, this));
    // Its sample holds no class declarations, which leaves the disjointness learner no candidates.
    learner.setUseSampling(false);
    learner.setProgressMonitor(new SilentAxiomLearningProgressMonitor());
    learner.init();
  }

  @Override
  public void start() {
    learner.start();
    List<EvaluatedAxiom<?>> suggestions =
        new ArrayList<>(learner.getCurrentlyBestEvaluatedAxioms(Integer.MAX_VALUE, 0));
    // The subclass learner lists its worst suggestion first.
    suggestions.sort(Comparator.comparingDouble(axiom -> -axiom.getAccuracy()));
    try {
      ranking = Ranking.of(scorer, suggestions, EvaluatedAxiom::getAxiom);
    } catch (AxiomScoreException failure) {
      throw ScoreModel.stop(failure);
    }
    ranking.forEach(entry -> LOG.info(line(entry)));
  }

  /** The last run's suggestions, best first. Each still has DL-Learner's own accuracy. */
  public List<Ranking.Entry<EvaluatedAxiom<?>>> getRanking() {
    return ranking;
  }

  private SparqlEndpointKS endpoint() throws ComponentInitException {
    if (source instanceof OWLOntologyKnowledgeSource) {
      var manager = OWLManager.createOWLOntologyManager();
      var ontology = ((OWLOntologyKnowledgeSource) source).createOWLOntology(manager);
      var endpoint = new LocalModelBasedSparqlEndpointKS(OwlApiJenaUtils.getModel(ontology));
      ontology
          .getImports()
          .forEach(part -> endpoint.getModel().add(OwlApiJenaUtils.getModel(part)));
      return endpoint;
    }
    return Options.required(
        source instanceof SparqlEndpointKS ? (SparqlEndpointKS) source : null,
        this,
        "source that is an OWL file or a SPARQL endpoint");
  }

  private static String line(Ranking.Entry<EvaluatedAxiom<?>> entry) {
    return String.format(
        Locale.ROOT,
        "%s (DL-Learner's accuracy %.3f): %s",
        entry.isScored()
            ? String.format(
                Locale.ROOT, "%s %.3f", entry.prediction().source(), entry.prediction().score())
            : "no score",
        entry.suggestion().getAccuracy(),
        entry.suggestion().getAxiom());
  }
}
