package org.axiomscore.protege;

import java.awt.BorderLayout;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import javax.swing.JTabbedPane;
import org.axiomscore.Candidate;
import org.axiomscore.Findings;
import org.axiomscore.Kind;
import org.axiomscore.Workspace;
import org.axiomscore.owlapi.FunctionalSyntax;
import org.protege.editor.owl.ui.view.cls.AbstractOWLClassViewComponent;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLLiteral;

/** Ranks the candidate parents, disjoint classes and equivalents of the selected class. */
@SuppressWarnings("serial")
public final class CandidatesView extends AbstractOWLClassViewComponent {
  private static final String LABEL = "http://www.w3.org/2000/01/rdf-schema#label";
  private static final List<String> DEFINITIONS =
      List.of(
          "http://purl.obolibrary.org/obo/IAO_0000115",
          "http://www.w3.org/2004/02/skos/core#definition",
          "http://www.w3.org/2000/01/rdf-schema#comment");
  private static final int TOP = 25;

  private final Map<Kind, CandidateTable> tables = new EnumMap<>(Kind.class);
  private final Worker worker = new Worker();
  private final Session.Listener refresher =
      new Session.Listener() {
        @Override
        public void engineChanged() {
          rank();
        }
      };
  private Session session;
  private ModelBar bar;
  private OWLClass subject;
  private boolean answering;

  @Override
  public void initialiseClassView() {
    session = Session.of(getOWLModelManager());
    bar = new ModelBar(session);
    JTabbedPane tabs = new JTabbedPane();
    tabs.add("Parents", table(Kind.SUBCLASS, "SubClassOf"));
    tabs.add("Disjoint classes", table(Kind.DISJOINT, "DisjointWith"));
    tabs.add("Equivalents", table(Kind.EQUIVALENT, "EquivalentTo"));
    setLayout(new BorderLayout());
    add(bar, BorderLayout.NORTH);
    add(tabs);
    session.listen(bar);
    session.listen(refresher);
  }

  @Override
  protected OWLClass updateView(OWLClass selected) {
    // Protégé reports one selection several times.
    if (!answering || !Objects.equals(selected, subject)) {
      subject = selected;
      rank();
    }
    return selected;
  }

  @Override
  public void disposeView() {
    worker.cancel();
    session.ignore(bar);
    session.ignore(refresher);
    tables.values().forEach(session::ignore);
  }

  private CandidateTable table(Kind kind, String heading) {
    CandidateTable table = new CandidateTable(session, heading, true);
    tables.put(kind, table);
    session.listen(table);
    return table;
  }

  private void rank() {
    worker.forget();
    answering = true;
    if (session.engine().isEmpty()) {
      showMessage("Train or load a model to see candidates.");
    } else if (subject == null) {
      showMessage("Select a class.");
    } else {
      showMessage("Ranking…");
      Workspace workspace = session.engine().get().workspace();
      String iri = subject.toStringID();
      String label = text(subject, List.of(LABEL));
      String definition = text(subject, DEFINITIONS);
      worker.run(
          () -> workspace.partners(iri, TOP, label, definition),
          this::showPartners,
          this::showFailure);
    }
  }

  /** The class's first annotation with one of these properties, or nothing. */
  private String text(OWLClass named, List<String> properties) {
    return getOWLModelManager().getActiveOntologies().stream()
        .flatMap(ontology -> ontology.getAnnotationAssertionAxioms(named.getIRI()).stream())
        .filter(axiom -> properties.contains(axiom.getProperty().toStringID()))
        .filter(axiom -> axiom.getValue() instanceof OWLLiteral)
        .map(axiom -> ((OWLLiteral) axiom.getValue()).getLiteral())
        .sorted()
        .findFirst()
        .orElse("");
  }

  private void showFailure(String cause) {
    answering = false;
    showMessage(cause);
  }

  private void showMessage(String message) {
    tables.values().forEach(table -> table.showMessage(message));
  }

  private void showPartners(Findings partners) {
    tables.forEach(
        (kind, table) -> {
          List<Row> rows =
              partners.candidates().stream()
                  .filter(candidate -> candidate.kind() == kind)
                  .map(this::row)
                  .collect(Collectors.toList());
          String notes = String.join("\n", partners.notes());
          table.show(rows, rows.isEmpty() ? ("Nothing to suggest.\n" + notes).strip() : notes);
        });
  }

  private Row row(Candidate candidate) {
    OWLClass partner = getOWLDataFactory().getOWLClass(IRI.create(candidate.operands().get(1)));
    return new Row(candidate, FunctionalSyntax.parse(candidate.axiom()), partner);
  }
}
