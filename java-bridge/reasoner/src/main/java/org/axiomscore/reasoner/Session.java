package org.axiomscore.reasoner;

import java.io.ByteArrayInputStream;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import org.semanticweb.HermiT.Configuration;
import org.semanticweb.HermiT.ReasonerFactory;
import org.semanticweb.elk.owlapi.ElkReasonerFactory;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.formats.FunctionalSyntaxDocumentFormat;
import org.semanticweb.owlapi.formats.NTriplesDocumentFormat;
import org.semanticweb.owlapi.io.StreamDocumentSource;
import org.semanticweb.owlapi.io.StringDocumentSource;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyCreationException;
import org.semanticweb.owlapi.model.OWLOntologyManager;
import org.semanticweb.owlapi.reasoner.OWLReasoner;

/**
 * One ontology under ELK or HermiT. Work runs on a daemon thread, so that the caller can stop
 * waiting for it. Axioms are given in functional syntax.
 */
public final class Session {
  private final OWLOntologyManager manager = OWLManager.createOWLOntologyManager();
  private final OWLDataFactory terms = manager.getOWLDataFactory();
  private final Set<OWLAxiom> base = new HashSet<>();
  private final boolean hermit;
  private volatile OWLReasoner running;

  public Session(boolean hermit) {
    this.hermit = hermit;
  }

  /** Reads N-Triples that import nothing. */
  public Future<Boolean> load(byte[] triples) {
    return start(
        () -> {
          OWLOntology read =
              manager.loadOntologyFromOntologyDocument(
                  new StreamDocumentSource(
                      new ByteArrayInputStream(triples),
                      IRI.create("urn:axiomscore:ontology"),
                      new NTriplesDocumentFormat(),
                      null));
          base.addAll(read.getLogicalAxioms());
          read.getClassesInSignature().forEach(c -> base.add(terms.getOWLDeclarationAxiom(c)));
          manager.removeOntology(read);
          return true;
        });
  }

  /** Classifies the ontology together with more axioms. */
  public Future<Classification> classify(String added) {
    return start(() -> ask(added, Classification::new));
  }

  /** Keeps the lines of "left right" whose two classes can have no common member. */
  public Future<String> disjoint(String pairs) {
    return start(
        () ->
            ask(
                "",
                reasoner -> {
                  StringBuilder found = new StringBuilder();
                  pairs
                      .lines()
                      .filter(line -> !overlap(reasoner, line.split(" ")))
                      .forEach(line -> found.append(line).append('\n'));
                  return found.toString();
                }));
  }

  /** Asks the work in hand to stop. */
  public void interrupt() {
    OWLReasoner reasoner = running;
    if (reasoner != null) {
      reasoner.interrupt();
    }
  }

  private boolean overlap(OWLReasoner reasoner, String[] pair) {
    return reasoner.isSatisfiable(terms.getOWLObjectIntersectionOf(cls(pair[0]), cls(pair[1])));
  }

  private <T> T ask(String added, Function<OWLReasoner, T> question)
      throws OWLOntologyCreationException {
    OWLOntology ontology =
        manager.loadOntologyFromOntologyDocument(
            new StringDocumentSource(
                "Ontology(" + added + ")",
                IRI.create("urn:axiomscore:added"),
                new FunctionalSyntaxDocumentFormat(),
                null));
    manager.addAxioms(ontology, base);
    OWLReasoner reasoner = null;
    try {
      running = reasoner = reasoner(ontology);
      return question.apply(reasoner);
    } finally {
      running = null;
      if (reasoner != null) {
        reasoner.dispose();
      }
      manager.removeOntology(ontology);
    }
  }

  private OWLReasoner reasoner(OWLOntology ontology) {
    if (!hermit) {
      return new ElkReasonerFactory().createReasoner(ontology);
    }
    Configuration configuration = new Configuration();
    // xsd:date is outside OWL 2, and in most real ontologies.
    configuration.ignoreUnsupportedDatatypes = true;
    return new ReasonerFactory().createReasoner(ontology, configuration);
  }

  private OWLClass cls(String iri) {
    return terms.getOWLClass(IRI.create(iri));
  }

  private static <T> Future<T> start(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    Thread thread = new Thread(task, "axiomscore-reasoner");
    thread.setDaemon(true);
    // The OWL API finds its parsers through this loader.
    thread.setContextClassLoader(Session.class.getClassLoader());
    thread.start();
    return task;
  }
}
