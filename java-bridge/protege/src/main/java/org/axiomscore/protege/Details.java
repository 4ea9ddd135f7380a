package org.axiomscore.protege;

import java.awt.Color;
import java.awt.Cursor;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.Optional;
import javax.swing.JTextPane;
import javax.swing.UIManager;
import javax.swing.text.AttributeSet;
import javax.swing.text.BadLocationException;
import javax.swing.text.DefaultCaret;
import javax.swing.text.SimpleAttributeSet;
import javax.swing.text.StyleConstants;
import org.protege.editor.owl.OWLEditorKit;
import org.protege.editor.owl.model.OWLModelManager;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLEntity;

/** Text with links. It is styled piece by piece, so no label is ever read as HTML. */
@SuppressWarnings("serial")
final class Details extends JTextPane {
  private static final String ACTION = "action";
  private static final Color LINK = new Color(0x1A66CC);

  private final OWLEditorKit kit;

  Details(OWLEditorKit kit) {
    this.kit = kit;
    setName("details");
    setEditable(false);
    setFont(UIManager.getFont("Label.font"));
    ((DefaultCaret) getCaret()).setUpdatePolicy(DefaultCaret.NEVER_UPDATE);
    MouseAdapter mouse =
        new MouseAdapter() {
          @Override
          public void mouseClicked(MouseEvent event) {
            actionAt(event).ifPresent(Runnable::run);
          }

          @Override
          public void mouseMoved(MouseEvent event) {
            setCursor(
                Cursor.getPredefinedCursor(
                    actionAt(event).isPresent() ? Cursor.HAND_CURSOR : Cursor.TEXT_CURSOR));
          }
        };
    addMouseListener(mouse);
    addMouseMotionListener(mouse);
  }

  Details clear() {
    setText("");
    return this;
  }

  Details plain(String text) {
    return append(text, null);
  }

  Details strong(String text) {
    SimpleAttributeSet style = new SimpleAttributeSet();
    StyleConstants.setBold(style, true);
    return append(text, style);
  }

  Details link(String text, Runnable action) {
    SimpleAttributeSet style = new SimpleAttributeSet();
    StyleConstants.setForeground(style, LINK);
    StyleConstants.setUnderline(style, true);
    style.addAttribute(ACTION, action);
    return append(text, style);
  }

  Details axiom(OWLAxiom axiom) {
    OWLModelManager manager = kit.getOWLModelManager();
    return prose(Widgets.rendering(manager, axiom), Terms.of(manager, axiom));
  }

  Details prose(String text, Terms terms) {
    terms.split(
        text,
        (piece, term) -> {
          if (term == null) {
            plain(piece);
          } else {
            link(piece, () -> visit(term));
          }
        });
    return this;
  }

  private void visit(OWLEntity term) {
    kit.getOWLWorkspace().getOWLSelectionModel().setSelectedEntity(term);
    if (!term.isOWLClass()) { // The tab has a tree of its own for those.
      kit.getOWLWorkspace().displayOWLEntity(term);
    }
  }

  private Details append(String text, AttributeSet style) {
    try {
      getStyledDocument().insertString(getDocument().getLength(), text, style);
    } catch (BadLocationException impossible) {
      throw new IllegalStateException(impossible);
    }
    return this;
  }

  private Optional<Runnable> actionAt(MouseEvent event) {
    AttributeSet style =
        getStyledDocument().getCharacterElement(viewToModel2D(event.getPoint())).getAttributes();
    return Optional.ofNullable((Runnable) style.getAttribute(ACTION));
  }
}
