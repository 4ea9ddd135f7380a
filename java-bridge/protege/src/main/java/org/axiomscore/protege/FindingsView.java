package org.axiomscore.protege;

import java.awt.BorderLayout;
import java.util.ArrayList;
import java.util.List;
import javax.swing.JButton;
import org.axiomscore.Candidate;
import org.axiomscore.Findings;
import org.axiomscore.Workspace;
import org.axiomscore.owlapi.FunctionalSyntax;
import org.protege.editor.owl.ui.view.AbstractOWLViewComponent;
import org.semanticweb.owlapi.model.OWLAxiom;

/** The whole ontology's audit findings and suggestions. */
@SuppressWarnings("serial")
public final class FindingsView extends AbstractOWLViewComponent implements Session.Listener {
  private final Worker worker = new Worker();
  private final JButton find = Widgets.button("Find missing and wrong axioms", this::find);
  private final ProgressRow progress = new ProgressRow(this::engineChanged);
  private Session session;
  private ModelBar bar;
  private CandidateTable table;

  @Override
  protected void initialiseOWLView() {
    session = Session.of(getOWLModelManager());
    bar = new ModelBar(session);
    table = new CandidateTable(session, "Axiom", true);
    bar.add(Widgets.row(find, progress), BorderLayout.EAST);
    setLayout(new BorderLayout());
    add(bar, BorderLayout.NORTH);
    add(table);
    List.of(this, bar, table).forEach(session::listen);
    engineChanged();
  }

  @Override
  protected void disposeOWLView() {
    worker.cancel();
    List.of(this, bar, table).forEach(session::ignore);
  }

  @Override
  public void engineChanged() {
    worker.cancel();
    display(List.of(), session.engine().isPresent() ? "" : "Train or load a model first.");
  }

  @Override
  public void progressed(String task, long done, long total) {
    progress.advance(task, done, total);
  }

  private void find() {
    Workspace workspace = session.engine().orElseThrow().workspace();
    worker.run(workspace::findings, this::showFindings, cause -> display(List.of(), cause));
    display(List.of(), "Searching…");
  }

  private void showFindings(Findings findings) {
    List<Row> rows = new ArrayList<>();
    for (Candidate candidate : findings.candidates()) {
      OWLAxiom axiom = FunctionalSyntax.parse(candidate.axiom());
      rows.add(new Row(candidate, axiom, axiom));
    }
    display(rows, String.join("\n", findings.notes()));
  }

  private void display(List<Row> rows, String message) {
    table.show(rows, message);
    find.setEnabled(session.engine().isPresent());
    find.setVisible(!worker.isBusy());
    progress.setRunning(worker.isBusy());
  }
}
