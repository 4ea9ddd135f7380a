package org.axiomscore.protege;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import javax.swing.JButton;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.JTextArea;
import javax.swing.table.AbstractTableModel;
import javax.swing.table.DefaultTableCellRenderer;
import org.axiomscore.Candidate;
import org.axiomscore.Workspace;
import org.semanticweb.owlapi.model.AddAxiom;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntology;

/** Scored axioms, the evidence for the selected one, and Accept and Reject. */
@SuppressWarnings("serial")
final class CandidateTable extends JPanel implements Session.Listener {
  private static final String[] COLUMNS = {
    "", "Score", "90% interval", "Source", "Status", "Confidence", "Evidence"
  };
  private static final int[] WIDTHS = {270, 50, 95, 90, 90, 85, 400};

  private final Session session;
  private final boolean hideAsserted;
  private List<Row> all = List.of();
  private List<Row> shown = List.of();
  private final Rows model = new Rows();
  private final JTable table = new JTable(model);
  private final JTextArea details = Widgets.text("details");
  private final JButton accept = Widgets.button("Accept", this::accept);
  private final JButton reject = Widgets.button("Reject", this::reject);
  private final Worker explainer = new Worker();
  private String message = "";

  /** With {@code hideAsserted}, a row goes when its axiom is added, and returns on undo. */
  CandidateTable(Session session, String subject, boolean hideAsserted) {
    super(new BorderLayout(0, 4));
    this.session = session;
    this.hideAsserted = hideAsserted;
    DefaultTableCellRenderer plain = new DefaultTableCellRenderer();
    plain.putClientProperty("html.disable", true);
    table.setDefaultRenderer(Object.class, plain);
    table.setRowHeight(table.getFontMetrics(table.getFont()).getHeight() + 4);
    table.setShowGrid(false);
    table.setFillsViewportHeight(true);
    table.setPreferredScrollableViewportSize(new Dimension(400, table.getRowHeight()));
    for (int column = 0; column < COLUMNS.length; column++) {
      table
          .getColumnModel()
          .getColumn(column)
          .setHeaderValue(column == 0 ? subject : COLUMNS[column]);
      table.getColumnModel().getColumn(column).setPreferredWidth(WIDTHS[column]);
    }
    table.getSelectionModel().addListSelectionListener(event -> explain());
    details.setRows(4);
    details.setOpaque(true);
    JPanel below = new JPanel(new BorderLayout());
    below.add(new JScrollPane(details));
    below.add(Widgets.row(accept, reject), BorderLayout.EAST);
    add(new JScrollPane(table));
    add(below, BorderLayout.SOUTH);
    explain();
  }

  /** Replaces the rows. The message stands below them until one is selected. */
  void show(List<Row> rows, String message) {
    this.message = message;
    all = rows;
    shown = visible();
    model.fireTableDataChanged();
    explain();
  }

  void showMessage(String message) {
    show(List.of(), message);
  }

  void selectFirst() {
    table.setRowSelectionInterval(0, 0);
  }

  @Override
  public void stateChanged() {
    if (!visible().equals(shown)) {
      show(all, message);
    }
    enableButtons();
    table.repaint(); // Labels may have changed.
  }

  @Override
  public void rejected(OWLAxiom axiom) {
    if (hideAsserted) {
      all = all.stream().filter(row -> !row.axiom.equals(axiom)).collect(Collectors.toList());
      stateChanged();
    }
  }

  private List<Row> visible() {
    return all.stream()
        .filter(row -> !hideAsserted || row.candidate.isFault() || !isAsserted(row))
        .collect(Collectors.toList());
  }

  private boolean isAsserted(Row row) {
    return row.isIn(session.manager.getActiveOntology());
  }

  private List<Row> selected() {
    return Arrays.stream(table.getSelectedRows())
        .filter(row -> row < shown.size())
        .mapToObj(shown::get)
        .collect(Collectors.toList());
  }

  private void enableButtons() {
    List<Row> rows = selected();
    accept.setEnabled(
        !rows.isEmpty()
            && rows.stream().allMatch(row -> row.candidate.isSafe() && !isAsserted(row)));
    reject.setEnabled(
        !rows.isEmpty()
            && rows.stream()
                .allMatch(row -> row.candidate.isFault() || !row.candidate.operands().isEmpty()));
  }

  private void explain() {
    enableButtons();
    explainer.forget();
    List<Row> rows = selected();
    if (rows.size() != 1) {
      details.setText(message);
      return;
    }
    Row row = rows.get(0);
    describe(row, row.candidate.details());
    if (row.candidate.details().isEmpty() && !row.candidate.isFault()) {
      session
          .engine()
          .map(Engine::workspace)
          .ifPresent(
              workspace ->
                  explainer.run(
                      () -> workspace.judge(row.candidate.axiom()),
                      judged -> describe(row, judged.details()),
                      cause -> describe(row, List.of(cause))));
    }
  }

  private void describe(Row row, List<String> lines) {
    details.setText(
        String.join(
                "\n",
                session.manager.getRendering(row.axiom),
                row.candidate.reason(),
                String.join("\n", lines))
            .strip());
    details.setCaretPosition(0);
  }

  private void accept() {
    OWLOntology active = session.manager.getActiveOntology();
    session.manager.applyChanges(
        selected().stream()
            .map(row -> new AddAxiom(active, row.axiom))
            .collect(Collectors.toList()));
  }

  private void reject() {
    List<Row> rows = selected();
    List<String> axioms =
        rows.stream().map(row -> row.candidate.axiom()).collect(Collectors.toList());
    session
        .engine()
        .ifPresent(
            engine -> {
              Workspace workspace = engine.workspace();
              // A worker of its own: a rejection must never be dropped for a newer job.
              new Worker()
                  .run(
                      () -> {
                        workspace.reject(axioms);
                        return "Rejected in " + engine.decisions;
                      },
                      saved -> {
                        rows.forEach(row -> session.tell(view -> view.rejected(row.axiom)));
                        details.setText(saved);
                      },
                      cause -> details.setText("Not saved: " + cause));
            });
  }

  private final class Rows extends AbstractTableModel {
    @Override
    public int getRowCount() {
      return shown.size();
    }

    @Override
    public int getColumnCount() {
      return COLUMNS.length;
    }

    @Override
    public Object getValueAt(int index, int column) {
      Row row = shown.get(index);
      Candidate candidate = row.candidate;
      switch (column) {
        case 0:
          return session.manager.getRendering(row.subject).replaceAll("\\s+", " ");
        case 1:
          return row.score();
        case 2:
          return row.interval();
        case 3:
          return candidate.source();
        case 4:
          return candidate.standing();
        case 5:
          return row.confidence();
        default:
          return candidate.reason();
      }
    }
  }
}
