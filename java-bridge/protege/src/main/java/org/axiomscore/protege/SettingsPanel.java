package org.axiomscore.protege;

import java.awt.BorderLayout;
import java.nio.file.Path;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import org.axiomscore.AxiomScoreException;
import org.axiomscore.AxiomScorer;
import org.axiomscore.Installation;
import org.protege.editor.core.ui.preferences.PreferencesPanel;

/** Preferences > axiomscore. */
@SuppressWarnings("serial")
public final class SettingsPanel extends PreferencesPanel {
  private final JTextField command = new JTextField(Settings.command(), 30);
  private final JTextArea outcome = Widgets.text("outcome");
  private final Worker worker = new Worker();

  @Override
  public void initialise() {
    command.setName("command");
    outcome.setText(
        "Leave the path empty for the Python that the plugin sets up, or an installed axiomscore. After a change, choose Options > Start again in the axiomscore tab.");
    JPanel row = new JPanel(new BorderLayout(6, 0));
    row.add(new JLabel("axiomscore command"), BorderLayout.WEST);
    row.add(command);
    row.add(
        Widgets.row(Widgets.button("Browse…", this::browse), Widgets.button("Test", this::test)),
        BorderLayout.EAST);
    setLayout(new BorderLayout(0, 8));
    add(row, BorderLayout.NORTH);
    add(outcome, BorderLayout.CENTER);
  }

  @Override
  public void applyChanges() {
    Settings.setCommand(typed());
  }

  @Override
  public void dispose() {
    worker.cancel();
  }

  /** Windows puts quotes around a copied path. */
  private String typed() {
    return command.getText().strip().replaceAll("^\"|\"$", "");
  }

  private void browse() {
    Widgets.chooseFile(this, "The axiomscore command", null)
        .ifPresent(file -> command.setText(file.toString()));
  }

  private void test() {
    String path = typed();
    outcome.setText("Testing…");
    worker.cancel();
    worker.run(
        () -> {
          Path found =
              Settings.commandToRun(path)
                  .orElseThrow(
                      () -> new AxiomScoreException("None was found. " + Installation.ADVICE));
          try (AxiomScorer scorer = AxiomScorer.builder().executable(found).start()) {
            return "axiomscore " + scorer.version() + " works: " + found;
          }
        },
        outcome::setText,
        cause ->
            outcome.setText(
                cause.replace(
                    Installation.ADVICE,
                    "With an empty path, the axiomscore tab offers “" + Installer.BUTTON + "”.")));
  }
}
