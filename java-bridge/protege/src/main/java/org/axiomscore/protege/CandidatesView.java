package org.axiomscore.protege;

import java.awt.BorderLayout;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.Timer;
import org.axiomscore.Findings;
import org.protege.editor.owl.ui.view.cls.AbstractOWLClassViewComponent;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLNaryClassAxiom;
import org.semanticweb.owlapi.model.OWLSubClassOfAxiom;

/** The selected class's likely parents, disjoint classes and equivalents, and its definitions. */
@SuppressWarnings("serial")
public final class CandidatesView extends AbstractOWLClassViewComponent
    implements Session.Listener {
  private static final String LABEL = "http://www.w3.org/2000/01/rdf-schema#label";
  private static final List<String> DEFINITIONS =
      List.of(
          "http://purl.obolibrary.org/obo/IAO_0000115",
          "http://www.w3.org/2004/02/skos/core#definition",
          "http://www.w3.org/2000/01/rdf-schema#comment");
  private static final Map<AxiomType<?>, String> KEYWORDS =
      Map.of(
          AxiomType.SUBCLASS_OF, "SubClassOf ",
          AxiomType.DISJOINT_CLASSES, "DisjointWith ",
          AxiomType.EQUIVALENT_CLASSES, "EquivalentTo ");

  private final Worker worker = new Worker();
  private final JCheckBox longShots = new JCheckBox("Show less likely rows");
  private final JButton learn = Widgets.button("", this::toggleDefinitions);

  /** The reasoner would hold up the next class, so it waits until the user stays on one. */
  private final Timer dwell = new Timer(600, event -> rank(false));

  private Session session;
  private StatusBar bar;
  private CandidateTable table;
  private OWLClass subject;
  private boolean showsDefinitions;
  private List<String> rankedTexts;

  @Override
  public void initialiseClassView() {
    session = Session.of(getOWLModelManager());
    bar = new StatusBar(session);
    table = new CandidateTable(session, getOWLEditorKit());
    table.setTitles(this::title);
    longShots.addActionListener(event -> rank(true));
    dwell.setRepeats(false);
    bar.add(Widgets.row(learn, longShots), BorderLayout.SOUTH);
    setLayout(new BorderLayout(0, 4));
    add(bar, BorderLayout.NORTH);
    add(table);
    List.of(this, bar, table).forEach(session::listen);
  }

  @Override
  protected OWLClass updateView(OWLClass selected) {
    // Protégé reports one selection several times.
    if (rankedTexts == null || !Objects.equals(selected, subject)) {
      subject = selected;
      showsDefinitions = false;
      table.showMessage("Ranking…");
      rank(true);
    }
    return selected;
  }

  @Override
  public void disposeView() {
    worker.cancel();
    dwell.stop();
    List.of(this, bar, table).forEach(session::ignore);
  }

  @Override
  public void answersChanged() {
    rank(true);
  }

  @Override
  public void stateChanged() {
    if (!texts().equals(rankedTexts)) {
      rank(true);
    }
  }

  private void toggleDefinitions() {
    showsDefinitions = !showsDefinitions;
    table.showMessage(showsDefinitions ? "Learning…" : "Ranking…");
    rank(true);
  }

  private void rank(boolean hurry) {
    worker.forget();
    dwell.stop();
    List<String> texts = rankedTexts = texts();
    boolean isReady = session.engine().filter(Engine::canPropose).isPresent();
    learn.setText(showsDefinitions ? "Back to the candidates" : "Learn a definition");
    learn.setEnabled(isReady && subject != null);
    longShots.setVisible(!showsDefinitions);
    if (!isReady || subject == null) {
      table.showMessage(
          isReady ? "Select a class." : "Candidates appear when the ontology has been read.");
      return;
    }
    String iri = subject.toStringID();
    boolean all = longShots.isSelected();
    boolean defines = showsDefinitions;
    session.ask(
        worker,
        engine -> {
          Findings found =
              defines
                  ? engine.editor().definitions(iri)
                  : engine.editor().candidates(iri, texts.get(0), texts.get(1), all, hurry);
          return Map.entry(Row.all(found), String.join("\n", found.notes()));
        },
        found -> {
          List<Row> rows = found.getKey();
          String none =
              defines
                  ? "No definition was found.\n"
                  : "Nothing " + (all ? "" : "likely ") + "to suggest for this class.\n";
          table.show(
              rows, CandidateTable.Mode.OFFERED, (rows.isEmpty() ? none : "") + found.getValue());
          if (hurry && !defines && rows.stream().anyMatch(row -> !row.candidate.isSafe())) {
            dwell.restart();
          }
        },
        table::showMessage);
  }

  /** The label and the definition of a class that is to be placed by them; else two empty texts. */
  private List<String> texts() {
    if (subject == null || !session.isNewlyDescribed(subject)) {
      return List.of("", "");
    }
    return List.of(
        text(List.of(LABEL)).orElse(subject.getIRI().getShortForm()), text(DEFINITIONS).orElse(""));
  }

  private Optional<String> text(List<String> properties) {
    return getOWLModelManager().getActiveOntologies().stream()
        .flatMap(ontology -> ontology.getAnnotationAssertionAxioms(subject.getIRI()).stream())
        .filter(axiom -> properties.contains(axiom.getProperty().toStringID()))
        .filter(axiom -> axiom.getValue() instanceof OWLLiteral)
        .sorted(Comparator.comparing(axiom -> properties.indexOf(axiom.getProperty().toStringID())))
        .map(axiom -> ((OWLLiteral) axiom.getValue()).getLiteral())
        .filter(text -> !text.isBlank())
        .findFirst();
  }

  private String title(Row row) {
    OWLClassExpression partner =
        row.axiom instanceof OWLSubClassOfAxiom
            ? ((OWLSubClassOfAxiom) row.axiom).getSuperClass()
            : ((OWLNaryClassAxiom) row.axiom).getClassExpressionsMinus(subject).iterator().next();
    return KEYWORDS.get(row.axiom.getAxiomType()) + Widgets.rendering(session.manager, partner);
  }
}
