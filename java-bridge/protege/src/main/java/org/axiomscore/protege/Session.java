package org.axiomscore.protege;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.swing.SwingUtilities;
import org.axiomscore.ScorerBuilder;
import org.protege.editor.core.Disposable;
import org.protege.editor.owl.model.OWLModelManager;
import org.protege.editor.owl.model.event.OWLModelManagerListener;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntologyChange;
import org.semanticweb.owlapi.model.OWLOntologyChangeListener;

/** What the views of one Protégé window share. Used on the Swing thread only. */
final class Session implements Disposable {
  /** A view's ear. */
  interface Listener {
    /** Earlier answers no longer hold: there is another model, or none. */
    default void engineChanged() {}

    /** The ontology, the renderer or the training's state has changed. */
    default void stateChanged() {}

    default void progressed(String task, long done, long total) {}

    default void rejected(OWLAxiom axiom) {}
  }

  final OWLModelManager manager;

  private final List<Listener> listeners = new CopyOnWriteArrayList<>();
  private final Worker starter = new Worker();
  private final OWLOntologyChangeListener onChanges = this::noteChanges;
  private final OWLModelManagerListener onEvent =
      event -> SwingUtilities.invokeLater(this::announce);
  private volatile Engine engine;
  private volatile Engine next;
  private Engine announced;
  private String problem = "";

  private Session(OWLModelManager manager) {
    this.manager = manager;
    manager.addOntologyChangeListener(onChanges);
    manager.addListener(onEvent);
  }

  /** The window's session. Protégé disposes of it with the window. */
  static Session of(OWLModelManager manager) {
    Session session = manager.get(Session.class.getName());
    if (session == null) {
      session = new Session(manager);
      manager.put(Session.class.getName(), session);
    }
    return session;
  }

  /** Empty until a model is ready, and while another ontology is the active one. */
  Optional<Engine> engine() {
    return Optional.ofNullable(engine)
        .filter(ready -> ready.ontology == manager.getActiveOntology());
  }

  boolean isStarting() {
    return starter.isBusy();
  }

  /** Why the last attempt to train or load failed; empty if it did not. */
  String problem() {
    return problem;
  }

  void train() {
    load(null);
  }

  /** The model in use answers until the new one is ready, and stays if that fails. */
  void load(Path model) {
    cancel();
    Engine fresh = new Engine(manager.getActiveOntology(), decisions());
    String command = Settings.command();
    next = fresh;
    starter.run(
        () -> fresh.start(() -> reporting(Settings.python(command)), model),
        this::adopt,
        cause -> {
          problem = cause;
          next = null;
          announce();
        });
    announce();
  }

  void cancel() {
    starter.cancel();
    retire(next);
    next = null;
    problem = "";
    announce();
  }

  Path decisions() {
    return Settings.decisions(document());
  }

  void useDecisions(Path file) {
    Settings.setDecisions(document(), file);
    engine().ifPresent(current -> load(current.untrained().isPresent() ? null : current.model()));
  }

  void listen(Listener listener) {
    listeners.add(listener);
  }

  void ignore(Listener listener) {
    listeners.remove(listener);
  }

  void tell(Consumer<Listener> news) {
    listeners.forEach(news);
  }

  @Override
  public void dispose() {
    manager.removeOntologyChangeListener(onChanges);
    manager.removeListener(onEvent);
    listeners.clear();
    starter.cancel();
    retire(next);
    retire(engine);
  }

  private URI document() {
    return manager.getOntologyPhysicalURI(manager.getActiveOntology());
  }

  private ScorerBuilder reporting(ScorerBuilder python) {
    return python.progress(
        (task, done, total) ->
            SwingUtilities.invokeLater(() -> tell(view -> view.progressed(task, done, total))));
  }

  private void adopt(Engine ready) {
    retire(engine);
    engine = ready;
    next = null;
    announce();
  }

  // Other plugins change ontologies from their own threads.
  private void noteChanges(List<? extends OWLOntologyChange> changes) {
    Stream.of(next, engine)
        .filter(Objects::nonNull)
        .distinct()
        .forEach(watcher -> changes.forEach(watcher::note));
    SwingUtilities.invokeLater(this::announce);
  }

  private void announce() {
    if (listeners.isEmpty()) {
      return;
    }
    Engine current = engine().orElse(null);
    if (current != announced) {
      announced = current;
      tell(Listener::engineChanged);
    }
    tell(Listener::stateChanged);
  }

  private static void retire(Engine old) {
    if (old != null) {
      Worker.detach(old::close);
    }
  }
}
