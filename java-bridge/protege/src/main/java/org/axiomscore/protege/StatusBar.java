package org.axiomscore.protege;

import java.awt.BorderLayout;
import java.awt.Color;
import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.function.Consumer;
import javax.swing.JButton;
import javax.swing.JPanel;
import javax.swing.JPopupMenu;
import javax.swing.JTextArea;

/** The stage that the work is at, or what keeps it from starting, and the rarely used controls. */
@SuppressWarnings("serial")
final class StatusBar extends JPanel implements Session.Listener {
  private static final Color ATTENTION = new Color(0xFFF3CD);

  private final Session session;
  private final JTextArea status = Widgets.text("status");
  private final JButton setUp;
  private final JButton start;
  private final ProgressRow progress;

  StatusBar(Session session) {
    super(new BorderLayout());
    this.session = session;
    setUp = Widgets.button(Installer.BUTTON, session::setUp);
    start = Widgets.button("Start", session::start);
    progress = new ProgressRow(() -> session.stop(session.needsSetUp() ? Installer.offer() : ""));
    JButton options = new JButton("Options");
    options.addActionListener(event -> menu().show(options, 0, options.getHeight()));
    status.setBackground(ATTENTION);
    add(status);
    add(Widgets.row(setUp, start, progress, options), BorderLayout.EAST);
    stateChanged();
  }

  @Override
  public void stateChanged() {
    String stage = session.stage();
    boolean isStopped = stage.isEmpty() && session.engine().isEmpty();
    if (isStopped) {
      status.setText(session.problem().isEmpty() ? "Stopped." : session.problem());
    } else {
      String remark = session.engine().map(Engine::remark).orElse("");
      status.setText(stage.isEmpty() ? ("Up to date. " + remark).strip() : stage + "…");
    }
    status.setOpaque(isStopped);
    status.setForeground(isStopped ? Color.BLACK : getForeground());
    setUp.setVisible(isStopped && session.needsSetUp());
    start.setVisible(isStopped && !session.needsSetUp());
    progress.setRunning(!stage.isEmpty());
    repaint();
  }

  @Override
  public void progressed(String task, long done, long total) {
    progress.advance(task, done, total);
  }

  private JPopupMenu menu() {
    URI document = session.document();
    JPopupMenu menu = new JPopupMenu();
    menu.add("Start again").addActionListener(event -> session.start());
    menu.add("Load model…")
        .addActionListener(
            event ->
                choose(
                    "A model file (.axs)",
                    null,
                    file -> Settings.setModel(document, file.toString())));
    if (!Settings.model(document).isEmpty()) {
      menu.add("Stop using the loaded model")
          .addActionListener(
              event -> {
                Settings.setModel(document, "");
                session.start();
              });
    }
    menu.add("Decisions file…")
        .addActionListener(
            event ->
                choose(
                    "The decisions file, new or existing",
                    Settings.decisions(document).toFile(),
                    file -> Settings.setDecisions(document, file)));
    return menu;
  }

  private void choose(String title, File suggestion, Consumer<Path> keep) {
    Widgets.chooseFile(this, title, suggestion).ifPresent(keep.andThen(file -> session.start()));
  }
}
