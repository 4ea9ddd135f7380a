package org.axiomscore.protege;

import java.awt.Dimension;
import java.awt.FlowLayout;
import javax.swing.JPanel;
import javax.swing.JProgressBar;

/** A progress bar and its Cancel button, shown only while work runs. */
@SuppressWarnings("serial")
final class ProgressRow extends JPanel {
  private final JProgressBar bar = new JProgressBar(0, 100);

  ProgressRow(Runnable cancel) {
    super(new FlowLayout(FlowLayout.LEFT, 4, 0));
    bar.setStringPainted(true);
    bar.setPreferredSize(new Dimension(230, bar.getPreferredSize().height));
    add(bar);
    add(Widgets.button("Cancel", cancel));
    setVisible(false);
  }

  void setRunning(boolean running) {
    if (running != isVisible()) {
      bar.setIndeterminate(running);
      bar.setString("");
      setVisible(running);
    }
  }

  /** A negative total is unknown. */
  void advance(String task, long done, long total) {
    if (isVisible()) {
      boolean between = done >= total;
      bar.setIndeterminate(between);
      bar.setValue(between ? 0 : (int) (100 * done / total));
      bar.setString(done == total ? "" : task.substring(0, Math.min(task.length(), 34)));
    }
  }
}
