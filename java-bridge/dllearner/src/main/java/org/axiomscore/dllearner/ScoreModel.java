// SPDX-License-Identifier: GPL-3.0-or-later
package org.axiomscore.dllearner;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.axiomscore.AxiomScoreException;
import org.axiomscore.AxiomScorer;
import org.axiomscore.owlapi.OwlScorer;
import org.axiomscore.owlapi.Snapshot;
import org.dllearner.core.AbstractReasonerComponent;
import org.dllearner.core.Component;
import org.dllearner.core.ComponentAnn;
import org.dllearner.core.ComponentInitException;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLOntologyCreationException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Autowired;

/** A model and the Python process that serves it, for {@link RerankedLearner}. */
@ComponentAnn(name = "axiomscore model", shortName = "axiomscore", version = 0.1)
public final class ScoreModel implements Component, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ScoreModel.class);

  private String baseDir = "";
  private String fileName;
  private AbstractReasonerComponent reasoner;
  private AxiomScorer process;

  /** The model file. If there is none yet, one is trained on the reasoner's facts. */
  public void setFileName(String fileName) {
    this.fileName = fileName;
  }

  /** What a relative file name starts from. DL-Learner sets it to the .conf file's folder. */
  public void setBaseDir(String baseDir) {
    this.baseDir = baseDir;
  }

  @Autowired
  public void setReasoner(AbstractReasonerComponent reasoner) {
    this.reasoner = reasoner;
  }

  @Override
  public void init() throws ComponentInitException {
    Options.required(fileName, this, "fileName");
    close();
  }

  /** The first call starts Python, and trains the model if there is none. */
  public OwlScorer scorer() {
    if (process == null) {
      Path file = Path.of(baseDir).resolve(fileName);
      try {
        if (Files.notExists(file)) {
          LOG.info("Training {} on the reasoner's facts ...", file);
          train(file, Options.required(reasoner, this, "reasoner, or an existing model file"));
        }
        process = AxiomScorer.start(file);
      } catch (AxiomScoreException
          | ComponentInitException
          | IOException
          | OWLOntologyCreationException failure) {
        throw stop(failure);
      }
    }
    return new OwlScorer(process);
  }

  @Override
  public void close() {
    if (process != null) {
      process.close();
      process = null;
    }
  }

  /** What ends a run when Python fails. */
  static IllegalStateException stop(Exception failure) {
    var stop = new IllegalStateException("axiomscore stopped the run: " + failure.getMessage());
    // Not as the cause: DL-Learner's command shows only the innermost message.
    stop.addSuppressed(failure);
    return stop;
  }

  private static void train(Path file, AbstractReasonerComponent reasoner)
      throws IOException, OWLOntologyCreationException {
    Path snapshot = Files.createTempFile("axiomscore", ".ofn");
    try {
      Snapshot.write(
          OWLManager.createOWLOntologyManager().createOntology(facts(reasoner)), snapshot);
      AxiomScorer.builder().ontology(snapshot).model(file).train().start().close();
    } finally {
      Files.delete(snapshot);
    }
  }

  /** With what the reasoner infers, since the suggestions to be ranked rest on that too. */
  private static Set<OWLAxiom> facts(AbstractReasonerComponent reasoner) {
    OWLDataFactory owl = OWLManager.getOWLDataFactory();
    Set<OWLAxiom> facts = new HashSet<>();
    reasoner
        .getIndividuals()
        .forEach(x -> facts.add(owl.getOWLClassAssertionAxiom(owl.getOWLThing(), x)));
    for (OWLClass type : reasoner.getClasses()) {
      facts.add(owl.getOWLDeclarationAxiom(type));
      reasoner.getSuperClasses(type).forEach(up -> facts.add(owl.getOWLSubClassOfAxiom(type, up)));
      reasoner.getIndividuals(type).forEach(x -> facts.add(owl.getOWLClassAssertionAxiom(type, x)));
    }
    for (OWLObjectProperty p : reasoner.getObjectProperties()) {
      facts.add(owl.getOWLDeclarationAxiom(p));
      reasoner
          .getPropertyMembers(p)
          .forEach(
              (x, ys) ->
                  ys.forEach(y -> facts.add(owl.getOWLObjectPropertyAssertionAxiom(p, x, y))));
    }
    for (OWLDataProperty p : reasoner.getDatatypeProperties()) {
      facts.add(owl.getOWLDeclarationAxiom(p));
      reasoner
          .getDatatypeMembers(p)
          .forEach(
              (x, ys) -> ys.forEach(y -> facts.add(owl.getOWLDataPropertyAssertionAxiom(p, x, y))));
    }
    return facts;
  }
}
