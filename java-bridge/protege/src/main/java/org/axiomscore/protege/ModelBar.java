package org.axiomscore.protege;

import java.awt.BorderLayout;
import java.awt.Color;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JPanel;
import javax.swing.JTextArea;

/** The model's state, with the buttons that train and load one. */
@SuppressWarnings("serial")
final class ModelBar extends JPanel implements Session.Listener {
  private static final Color ATTENTION = new Color(0xFFF3CD);

  private final Session session;
  private final JTextArea status = Widgets.text("status");
  private final JButton train;
  private final JPanel buttons;
  private final ProgressRow progress;

  ModelBar(Session session) {
    super(new BorderLayout(0, 2));
    this.session = session;
    train = Widgets.button("", session::train);
    buttons =
        Widgets.row(
            train,
            Widgets.button("Load model…", this::chooseModel),
            Widgets.button("Decisions file…", this::chooseDecisions));
    progress = new ProgressRow(session::cancel);
    status.setBackground(ATTENTION);
    setBorder(BorderFactory.createEmptyBorder(0, 0, 4, 0));
    add(status, BorderLayout.NORTH);
    add(Widgets.row(buttons, progress));
    stateChanged();
  }

  @Override
  public void stateChanged() {

    boolean stale = session.engine().filter(Engine::isStale).isPresent();
    boolean failed = !session.problem().isEmpty();
    if (session.isStarting()) {
      status.setText("Preparing the model. You can go on editing.");
    } else if (failed) {
      status.setText(session.problem());
    } else if (stale) {
      status.setText(
          "The ontology has changed since the model was trained. Retrain to bring the scores up to date.");
    } else {
      status.setText(
          session
              .engine()
              .map(ModelBar::describe)
              .orElse("There is no model for this ontology yet."));
    }
    status.setOpaque(!session.isStarting() && (failed || stale));
    train.setText(stale ? "Retrain" : "Train from this ontology");
    buttons.setVisible(!session.isStarting());
    progress.setRunning(session.isStarting());
    repaint();
  }

  @Override
  public void progressed(String task, long done, long total) {
    progress.advance(task, done, total);
  }

  private static String describe(Engine engine) {
    return engine
        .untrained()
        .map(cause -> "Exact scores only, without a model: " + cause)
        .orElse("The model is up to date.");
  }

  private void chooseModel() {
    Widgets.chooseFile(this, "A model file (.axs)", null).ifPresent(session::load);
  }

  private void chooseDecisions() {
    Widgets.chooseFile(this, "The decisions file, new or existing", session.decisions().toFile())
        .ifPresent(session::useDecisions);
  }
}
