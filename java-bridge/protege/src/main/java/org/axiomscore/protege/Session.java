package org.axiomscore.protege;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.swing.SwingUtilities;
import javax.swing.Timer;
import org.axiomscore.AxiomScoreException;
import org.axiomscore.GatewayException;
import org.axiomscore.Installation;
import org.axiomscore.ScorerBuilder;
import org.protege.editor.core.Disposable;
import org.protege.editor.owl.model.OWLModelManager;
import org.protege.editor.owl.model.event.EventType;
import org.protege.editor.owl.model.event.OWLModelManagerChangeEvent;
import org.protege.editor.owl.model.event.OWLModelManagerListener;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotationAssertionAxiom;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLDeclarationAxiom;
import org.semanticweb.owlapi.model.OWLOntologyChange;
import org.semanticweb.owlapi.model.OWLOntologyChangeListener;

/** What the views of one Protégé window share. Used on the Swing thread only. */
final class Session implements Disposable {
  /** A view's ear. */
  interface Listener {
    /** Earlier answers may no longer hold, or better ones can be had. */
    default void answersChanged() {}

    /** The ontology, the renderer or the stage has changed. */
    default void stateChanged() {}

    default void progressed(String task, long done, long total) {}
  }

  /** Long enough for a class that was just made to get its parents first. */
  private static final int PAUSE_MILLIS = 700;

  final OWLModelManager manager;

  private final List<Listener> listeners = new CopyOnWriteArrayList<>();
  private final Set<IRI> described = ConcurrentHashMap.newKeySet();
  private final Worker installer = new Worker();
  private final Timer pause =
      new Timer(PAUSE_MILLIS, event -> engine().ifPresent(Engine::catchUpSoon));
  private final OWLOntologyChangeListener onChanges = this::noteChanges;
  private final OWLModelManagerListener onEvent = this::noteEvent;
  private volatile Engine engine;
  private String problem = "";
  private boolean needsSetUp;
  private boolean wasRevived;

  private Session(OWLModelManager manager) {
    this.manager = manager;
    pause.setRepeats(false);
    manager.addOntologyChangeListener(onChanges);
    manager.addListener(onEvent);
    start();
  }

  /** The window's session, which starts with the first view. Protégé disposes of it. */
  static Session of(OWLModelManager manager) {
    Session session = manager.get(Session.class.getName());
    if (session == null) {
      session = new Session(manager);
      manager.put(Session.class.getName(), session);
    }
    return session;
  }

  /** Empty while it is stopped. */
  Optional<Engine> engine() {
    return Optional.ofNullable(engine);
  }

  /** What it is busy with, or nothing. */
  String stage() {
    return installer.isBusy() ? "Setting up Python" : engine().map(Engine::stage).orElse("");
  }

  /** Why it is stopped, unless the user stopped it. */
  String problem() {
    return problem;
  }

  boolean needsSetUp() {
    return needsSetUp;
  }

  /** Whether the class was made, renamed or annotated in this window. */
  boolean isNewlyDescribed(OWLClass named) {
    return described.contains(named.getIRI());
  }

  void start() {
    stop("");
    Optional<Path> command = Settings.commandToRun(Settings.command());
    if (command.isEmpty()) {
      needsSetUp = true;
      stop(Installer.offer());
      return;
    }
    Follower follower = new Follower();
    ScorerBuilder python = Settings.python(command.get(), document()).progress(this::progressed);
    engine = follower.followed = new Engine(manager.getActiveOntology(), follower);
    needsSetUp = false;
    engine.start(python);
    announce(true);
  }

  void stop(String why) {
    installer.cancel();
    engine().ifPresent(Engine::close);
    engine = null;
    problem = why;
    announce(true);
  }

  void setUp() {
    stop("");
    installer.run(
        () -> Installer.install(line -> progressed(line, 0, -1)), done -> start(), this::stop);
    announce(false);
  }

  /** Asks Python off the Swing thread. If it has died, it is started again. */
  <T> void ask(
      Worker worker, Function<Engine, T> question, Consumer<T> done, Consumer<String> failed) {
    Engine asked = engine;
    worker.run(
        () -> {
          try {
            return question.apply(asked);
          } catch (AxiomScoreException failure) {
            if (failure instanceof GatewayException || asked.wasRestarted()) {
              SwingUtilities.invokeLater(() -> lost(asked, failure));
            }
            throw failure;
          }
        },
        done,
        failed);
  }

  URI document() {
    return manager.getOntologyPhysicalURI(manager.getActiveOntology());
  }

  void listen(Listener listener) {
    listeners.add(listener);
  }

  void ignore(Listener listener) {
    listeners.remove(listener);
  }

  void announce(boolean hasNewAnswers) {
    if (hasNewAnswers) {
      listeners.forEach(Listener::answersChanged);
    }
    listeners.forEach(Listener::stateChanged);
  }

  @Override
  public void dispose() {
    manager.removeOntologyChangeListener(onChanges);
    manager.removeListener(onEvent);
    listeners.clear();
    pause.stop();
    stop("");
  }

  private void progressed(String task, long done, long total) {
    SwingUtilities.invokeLater(() -> listeners.forEach(view -> view.progressed(task, done, total)));
  }

  // Other plugins change ontologies from their own threads.
  private void noteChanges(List<? extends OWLOntologyChange> changes) {
    for (OWLOntologyChange change : changes) {
      engine().ifPresent(current -> current.note(change));
      OWLAxiom axiom = change.isAddAxiom() ? change.getAxiom() : null;
      if (axiom instanceof OWLDeclarationAxiom) {
        described.add(((OWLDeclarationAxiom) axiom).getEntity().getIRI());
      } else if (axiom instanceof OWLAnnotationAssertionAxiom
          && ((OWLAnnotationAssertionAxiom) axiom).getSubject() instanceof IRI) {
        described.add((IRI) ((OWLAnnotationAssertionAxiom) axiom).getSubject());
      }
    }
    SwingUtilities.invokeLater(
        () -> {
          pause.restart();
          follow();
        });
  }

  /** A reload replaces axioms without reporting any change. */
  private void noteEvent(OWLModelManagerChangeEvent event) {
    boolean isReload = event.isType(EventType.ONTOLOGY_RELOADED) && engine != null;
    SwingUtilities.invokeLater(isReload ? this::start : this::follow);
  }

  private void follow() {
    if (engine != null && !engine.follows(manager.getActiveOntology())) {
      start();
    }
    announce(false);
  }

  private void lost(Engine failed, Throwable failure) {
    if (failed != engine) {
      return;
    }
    System.getLogger("org.axiomscore").log(System.Logger.Level.WARNING, "Python is lost", failure);
    boolean hasDied = failure instanceof GatewayException || failed.wasRestarted();
    if (hasDied && failed.canCount() && !wasRevived) {
      wasRevived = true;
      start();
      return;
    }
    String cause =
        failure instanceof AxiomScoreException ? failure.getMessage() : failure.toString();
    wasRevived = false;
    needsSetUp = cause.contains(Installation.ADVICE);
    stop(cause.replace(Installation.ADVICE, Installer.advice()));
  }

  private final class Follower implements Engine.Listener {
    private Engine followed;

    @Override
    public void advanced(boolean hasNewAnswers) {
      SwingUtilities.invokeLater(() -> announce(hasNewAnswers));
    }

    @Override
    public void failed(Throwable failure) {
      SwingUtilities.invokeLater(() -> lost(followed, failure));
    }
  }
}
