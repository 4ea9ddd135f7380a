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
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.axiomscore.AxiomScoreException;
import org.axiomscore.AxiomScorer;
import org.axiomscore.GatewayException;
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
  private volatile String untrained;

  Engine(OWLOntology ontology, Path decisions) {
    this.ontology = ontology;
    this.decisions = decisions;
    closure.addAll(ontology.getImportsClosure());
  }

  /** Loads the model, or trains one if it is null. Slow: never call it on the Swing thread. */
  Engine start(Supplier<ScorerBuilder> python, Path model) throws IOException {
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
      Supplier<ScorerBuilder> opening =
          () -> python.get().ontology(snapshot()).decisions(decisions);
      AxiomScorer started = model == null ? train(opening) : load(opening.get(), model);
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

  private AxiomScorer load(ScorerBuilder python, Path model) throws IOException {
    if (!Files.isRegularFile(model)) {
      throw new AxiomScoreException("There is no file " + model);
    }
    Files.copy(model, model());
    try {
      return python.model(model()).start();
    } catch (AxiomScoreException refusal) {
      throw new AxiomScoreException(
          refusal.getMessage().replace(model().toString(), model.toString()));
    }
  }

  /** An ontology too small to learn from still has exact scores and an audit. */
  private AxiomScorer train(Supplier<ScorerBuilder> python) {
    try {
      return python.get().model(model()).train().start();
    } catch (GatewayException failure) {
      throw failure;
    } catch (AxiomScoreException refusal) {
      untrained = refusal.getMessage().replace(snapshot() + ": ", "");
      return python.get().start();
    }
  }

  /** Why there is no model, if training found too little to learn from. */
  Optional<String> untrained() {
    return Optional.ofNullable(untrained);
  }

  synchronized Workspace workspace() {
    return scorer.workspace();
  }

  synchronized Path model() {
    return folder.resolve("model.axs");
  }

  /** An edit and its undo cancel out. Labels and definitions count: the model reads them. */
  synchronized void note(OWLOntologyChange change) {
    boolean counts =
        change.isImportChange()
            || change.isAxiomChange()
                && (change.getAxiom().isLogicalAxiom()
                    || change
                        .getAxiom()
                        .isOfType(AxiomType.DECLARATION, AxiomType.ANNOTATION_ASSERTION));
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
