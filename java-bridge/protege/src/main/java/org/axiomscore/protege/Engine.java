package org.axiomscore.protege;

import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import org.axiomscore.AxiomScorer;
import org.axiomscore.Editor;
import org.axiomscore.ScorerBuilder;
import org.axiomscore.Workspace;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyChange;

/** A Python process that follows one ontology. All that is slow runs on its two threads. */
final class Engine {
  /** Told on those threads. */
  interface Listener {
    /** There are newer answers to be had, or another stage has begun. */
    void advanced(boolean hasNewAnswers);

    void failed(Throwable failure);
  }

  final OWLOntology ontology;

  private final Set<OWLOntology> closure;
  private final Mirror own;
  private final Mirror imported;
  private final Listener listener;
  private final ExecutorService sender = Worker.thread();
  private final ExecutorService learner = Worker.thread();
  private final AtomicLong edits = new AtomicLong();
  private volatile AxiomScorer scorer;
  private volatile Editor editor;
  private volatile long pid;
  private volatile long checkedEdits = -1;
  private volatile long preparedEdits = -1;
  private volatile String remark;

  Engine(OWLOntology ontology, Listener listener) {
    this.ontology = ontology;
    this.listener = listener;
    closure = Set.copyOf(ontology.getImportsClosure());
    Set<OWLOntology> imports = new HashSet<>(closure);
    imports.remove(ontology);
    own = new Mirror(Set.of(ontology));
    imported = new Mirror(imports);
  }

  void start(ScorerBuilder python) {
    inTurn(
        sender,
        () -> {
          scorer = python.start();
          if (sender.isShutdown()) {
            scorer.close();
          }
          pid = scorer.pid();
          editor = scorer.editor();
          listener.advanced(false);
          catchUp();
        });
  }

  /** What it is busy with, or nothing. */
  String stage() {
    if (editor == null) {
      return "Starting Python";
    } else if (!canCount()) {
      return "Reading the ontology and reasoning";
    } else if (!isCurrent()) {
      return "Checking your edits";
    } else if (!canPropose()) {
      return "Reading labels and definitions";
    } else if (remark == null) {
      return "Learning from this ontology; the lists can be used meanwhile";
    }
    return preparedEdits == checkedEdits ? "" : "Bringing the lists up to date";
  }

  boolean canCount() {
    return checkedEdits >= 0;
  }

  boolean canPropose() {
    return preparedEdits >= 0;
  }

  /** Whether Python has reasoned over every edit. */
  private boolean isCurrent() {
    return checkedEdits == edits();
  }

  /** The client replaces a Python that has died, and the new one knows no ontology. */
  boolean wasRestarted() {
    return editor != null && scorer.pid() != pid;
  }

  long edits() {
    return edits.get();
  }

  String remark() {
    return Objects.requireNonNullElse(remark, "");
  }

  Editor editor() {
    return editor;
  }

  Workspace workspace() {
    return scorer.workspace();
  }

  boolean follows(OWLOntology active) {
    return active == ontology && closure.equals(active.getImportsClosure());
  }

  void note(OWLOntologyChange change) {
    if (own.note(change) || imported.note(change)) {
      edits.incrementAndGet();
    }
  }

  void catchUpSoon() {
    inTurn(sender, this::catchUp);
  }

  /** Returns when Python has reasoned over the edits so far. Never call it on the Swing thread. */
  synchronized void catchUp() {
    long seen = edits();
    if (seen == checkedEdits) {
      return;
    }
    try {
      boolean hasChanged =
          own.send((added, removed) -> editor.edit(false, added, removed))
              | imported.send((added, removed) -> editor.edit(true, added, removed));
      if (hasChanged || !canCount()) {
        var iri = ontology.getOntologyID().getOntologyIRI();
        editor.refresh(iri.isPresent() ? iri.get().toString() : "");
      }
    } catch (RuntimeException failure) {
      // The mirrors count those edits as sent, so nothing may be judged here any more.
      fail(failure);
      throw failure;
    }
    checkedEdits = seen;
    listener.advanced(true);
    inTurn(learner, this::prepare);
  }

  /** Ends Python. It may be called at any time, and does not wait. */
  void close() {
    sender.shutdownNow();
    learner.shutdownNow();
    Optional.ofNullable(scorer).ifPresent(running -> Worker.detach(running::close));
  }

  private void prepare() {
    long seen = checkedEdits;
    if (seen != preparedEdits) {
      editor.prepare();
      preparedEdits = seen;
      listener.advanced(true);
    }
    if (remark == null) {
      remark = editor.train();
      listener.advanced(true);
    }
  }

  private void inTurn(ExecutorService thread, Runnable work) {
    thread.execute(
        () -> {
          try {
            work.run();
          } catch (RuntimeException | LinkageError | OutOfMemoryError failure) {
            fail(failure);
          }
        });
  }

  private void fail(Throwable failure) {
    if (!sender.isShutdown()) {
      listener.failed(failure);
      close();
    }
  }
}
