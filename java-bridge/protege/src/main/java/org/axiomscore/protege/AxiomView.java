package org.axiomscore.protege;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.util.List;
import javax.swing.JScrollPane;
import javax.swing.Timer;
import org.axiomscore.owlapi.FunctionalSyntax;
import org.protege.editor.owl.model.classexpression.OWLExpressionParserException;
import org.protege.editor.owl.model.parser.ParserUtil;
import org.protege.editor.owl.model.parser.ProtegeOWLEntityChecker;
import org.protege.editor.owl.ui.clsdescriptioneditor.ExpressionEditor;
import org.protege.editor.owl.ui.clsdescriptioneditor.OWLExpressionChecker;
import org.protege.editor.owl.ui.view.AbstractOWLViewComponent;
import org.semanticweb.owlapi.manchestersyntax.parser.ManchesterOWLSyntaxParserImpl;
import org.semanticweb.owlapi.manchestersyntax.renderer.ParserException;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntologyLoaderConfiguration;
import org.semanticweb.owlapi.util.mansyntax.ManchesterOWLSyntaxParser;

/** Scores an axiom as it is typed, in Manchester syntax, with Protégé's completion. */
@SuppressWarnings("serial")
public final class AxiomView extends AbstractOWLViewComponent implements Session.Listener {
  private final Worker worker = new Worker();
  private final Timer pause = new Timer(300, event -> score());
  private final Parser parser = new Parser();
  private Session session;
  private ExpressionEditor<OWLAxiom> editor;
  private CandidateTable table;

  @Override
  protected void initialiseOWLView() {
    session = Session.of(getOWLModelManager());
    table = new CandidateTable(session, getOWLEditorKit());
    editor = new ExpressionEditor<>(getOWLEditorKit(), parser);
    editor.setName("axiom");
    pause.setRepeats(false);
    Widgets.onEdit(editor, this::typed);
    JScrollPane box = new JScrollPane(editor);
    box.setPreferredSize(
        new Dimension(400, editor.getFontMetrics(editor.getFont()).getHeight() + 14));
    setLayout(new BorderLayout(0, 4));
    add(box, BorderLayout.NORTH);
    add(table);
    session.listen(this);
    session.listen(table);
    score();
  }

  @Override
  protected void disposeOWLView() {
    pause.stop();
    worker.cancel();
    session.ignore(this);
    session.ignore(table);
  }

  @Override
  public void answersChanged() {
    score();
  }

  private void score() {
    worker.forget();
    if (session.engine().filter(Engine::canCount).isEmpty()) {
      table.showMessage(
          "Scores appear when the ontology has been read. “Candidate axioms” shows how far that is.");
      return;
    }
    if (editor.getText().isBlank()) {
      table.showMessage(
          "Type an axiom above, such as: A SubClassOf p some B. Tab completes a name.");
      return;
    }
    try {
      OWLAxiom axiom = parser.createObject(editor.getText());
      session.ask(
          worker,
          engine -> {
            engine.catchUp();
            return new Row(engine.workspace().judge(new FunctionalSyntax().of(axiom)), axiom);
          },
          row -> table.show(List.of(row), CandidateTable.Mode.TYPED, ""),
          table::showMessage);
    } catch (OWLExpressionParserException unfinished) {
      table.showMessage(unfinished.getMessage().strip().replaceAll("\\n\\s*", "  "));
    }
  }

  /** Takes the last score away at once, and asks for the next when the typing pauses. */
  private void typed() {
    worker.forget();
    table.showMessage("Scoring…");
    pause.restart();
  }

  /** Protégé's own checker takes class axioms only. */
  private final class Parser implements OWLExpressionChecker<OWLAxiom> {
    @Override
    public void check(String text) throws OWLExpressionParserException {
      if (!text.isBlank()) {
        createObject(text);
      }
    }

    @Override
    public OWLAxiom createObject(String text) throws OWLExpressionParserException {
      ManchesterOWLSyntaxParser syntax =
          new ManchesterOWLSyntaxParserImpl(
              OWLOntologyLoaderConfiguration::new, getOWLDataFactory());
      syntax.setOWLEntityChecker(
          new ProtegeOWLEntityChecker(getOWLModelManager().getOWLEntityFinder()));
      syntax.setStringToParse(text);
      try {
        return syntax.parseAxiom();
      } catch (ParserException failure) {
        // The parser wants "p Domain: C", while Protégé shows "p Domain C".
        String word = failure.getCurrentToken();
        if (failure.getExpectedKeywords().contains(word + ":")) {
          int end = failure.getStartPos() + word.length();
          if (!text.startsWith(":", end)) {
            return createObject(text.substring(0, end) + ":" + text.substring(end));
          }
        }
        throw ParserUtil.convertException(failure);
      }
    }
  }
}
