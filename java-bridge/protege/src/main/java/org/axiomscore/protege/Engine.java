package org.axiomscore.protege;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.axiomscore.AxiomScorer;
import org.axiomscore.ScorerBuilder;
import org.axiomscore.Workspace;
import org.axiomscore.owlapi.Snapshot;
import org.semanticweb.owlapi.model.AddImport;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.ImportChange;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyChange;

/**
 * A Python process with a model and a snapshot of an ontology, and the edits made since. Python
 * reads only private copies, so a restart gives the same answers.
 */
final class Engine {
  final OWLOntology ontology;
  final Path decisions;

  private final Set<OWLOntology> closure = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<Object, Integer> edits = new HashMap<>();
  private boolean snapshotWritten;
  private boolean editedDuringSnapshot;
  private Path folder;
  private AxiomScorer scorer;
  private boolean closed;

  Engine(OWLOntology ontology, Path decisions) {
    this.ontology = ontology;
    this.decisions = decisions;
    closure.addAll(ontology.getImportsClosure());
  }

  /** Loads the model, or trains one if it is null. Slow: never call it on the Swing thread. */
  Engine start(ScorerBuilder python, Path model) throws IOException {
    try {
      Path created = Files.createTempDirectory("axiomscore");
      synchronized (this) {
        folder = created;
      }
      // Deleted in reverse order, should Protégé exit before close has run.
      List.of(folder, snapshot(), model()).forEach(file -> file.toFile().deleteOnExit());
      Snapshot.write(ontology, snapshot());
      synchronized (this) {
        snapshotWritten = true;
      }
      if (model == null) {
        python.train();
      } else {
        Files.copy(model, model());
      }
      AxiomScorer started = python.model(model()).ontology(snapshot()).decisions(decisions).start();
      synchronized (this) {
        scorer = started;
      }
      return this;
    } finally {
      if (!isOpen()) {
        close();
      }
    }
  }

  synchronized Workspace workspace() {
    return scorer.workspace();
  }

  synchronized Path model() {
    return folder.resolve("model.axs");
  }

  /** An edit and its undo cancel out. Annotations do not count. */
  synchronized void note(OWLOntologyChange change) {
    boolean counts =
        change.isImportChange()
            || change.isAxiomChange()
                && (change.getAxiom().isLogicalAxiom()
                    || change.getAxiom().isOfType(AxiomType.DECLARATION));
    if (counts && closure.contains(change.getOntology())) {
      editedDuringSnapshot |= !snapshotWritten;
      Object subject =
          change.isImportChange()
              ? ((ImportChange) change).getImportDeclaration()
              : change.getAxiom().getAxiomWithoutAnnotations();
      int step = change.isAddAxiom() || change instanceof AddImport ? 1 : -1;
      edits.merge(subject, step, (before, now) -> before + now == 0 ? null : before + now);
    }
  }

  /** Whether the ontology has moved on from the snapshot or from the model. */
  synchronized boolean isStale() {
    return editedDuringSnapshot || !edits.isEmpty() || !workspace().modelIsCurrent();
  }

  /** Ends Python and deletes the copies. It may be called while {@link #start} runs. */
  void close() {
    AxiomScorer running;
    synchronized (this) {
      closed = true;
      running = scorer;
    }
    if (running != null) {
      running.close();
    }
    deleteCopies();
  }

  private synchronized boolean isOpen() {
    return scorer != null && !closed;
  }

  private synchronized Path snapshot() {
    return folder.resolve("ontology.ofn");
  }

  private synchronized void deleteCopies() {
    if (folder != null) {
      Stream.ofNullable(folder.toFile().listFiles()).flatMap(Arrays::stream).forEach(File::delete);
      folder.toFile().delete();
    }
  }
}
