package org.axiomscore.protege;

import java.awt.BorderLayout;
import java.nio.file.Path;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import javax.swing.JTextField;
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
    outcome.setText("Leave the path empty to have an installed axiomscore found.");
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
          try (AxiomScorer scorer = Settings.python(path).start()) {
            Path found = path.isEmpty() ? Installation.find().orElseThrow() : Path.of(path);
            return "axiomscore " + scorer.version() + " works: " + found;
          }
        },
        outcome::setText,
        outcome::setText);
  }
}
