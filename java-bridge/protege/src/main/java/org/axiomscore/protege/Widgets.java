package org.axiomscore.protege;

import java.awt.Component;
import java.awt.FlowLayout;
import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JFileChooser;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import javax.swing.UIManager;
import javax.swing.event.DocumentEvent;
import javax.swing.event.DocumentListener;
import javax.swing.text.DefaultCaret;
import javax.swing.text.JTextComponent;
import org.protege.editor.owl.model.OWLModelManager;
import org.semanticweb.owlapi.model.OWLObject;

/** The few Swing pieces that the views share. */
final class Widgets {
  private Widgets() {}

  /** For any text that may hold a label or a path: unlike a JLabel, it never renders HTML. */
  static JTextArea text(String name) {
    JTextArea area = new JTextArea();
    area.setName(name);
    area.setEditable(false);
    area.setOpaque(false);
    area.setLineWrap(true);
    area.setWrapStyleWord(true);
    area.setFont(UIManager.getFont("Label.font"));
    area.setBorder(BorderFactory.createEmptyBorder(4, 4, 4, 4));
    ((DefaultCaret) area.getCaret()).setUpdatePolicy(DefaultCaret.NEVER_UPDATE);
    return area;
  }

  /** On one line. */
  static String rendering(OWLModelManager manager, OWLObject object) {
    return manager.getRendering(object).replaceAll("\\s+", " ").strip();
  }

  static void onEdit(JTextComponent field, Runnable action) {
    field
        .getDocument()
        .addDocumentListener(
            new DocumentListener() {
              @Override
              public void insertUpdate(DocumentEvent event) {
                action.run();
              }

              @Override
              public void removeUpdate(DocumentEvent event) {
                action.run();
              }

              @Override
              public void changedUpdate(DocumentEvent highlighting) {}
            });
  }

  static JButton button(String label, Runnable action) {
    JButton button = new JButton(label);
    button.addActionListener(event -> action.run());
    return button;
  }

  static JPanel row(Component... parts) {
    JPanel row = new JPanel(new FlowLayout(FlowLayout.LEFT, 4, 0));
    for (Component part : parts) {
      row.add(part);
    }
    return row;
  }

  static Optional<Path> chooseFile(Component parent, String title, File suggestion) {
    JFileChooser chooser = new JFileChooser();
    chooser.setDialogTitle(title);
    chooser.setFileHidingEnabled(false); // pipx installs under ~/.local
    chooser.setSelectedFile(suggestion);
    return chooser.showDialog(parent, "Choose") == JFileChooser.APPROVE_OPTION
        ? Optional.of(chooser.getSelectedFile().toPath())
        : Optional.empty();
  }
}
