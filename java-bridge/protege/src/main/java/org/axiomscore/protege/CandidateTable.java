package org.axiomscore.protege;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.GridLayout;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.swing.JButton;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JSplitPane;
import org.protege.editor.owl.OWLEditorKit;
import org.semanticweb.owlapi.model.OWLAxiom;

/** Rows, the evidence for the selected one, and what can be done about it. */
@SuppressWarnings("serial")
final class CandidateTable extends JPanel implements Session.Listener {
  /** What the rows are. */
  enum Mode {
    /** A row goes when its axiom is added, and returns on Undo. */
    OFFERED,
    TYPED,
    REJECTED
  }

  final RowTable table = new RowTable(this::cells);

  private final Session session;
  private final Details details;
  private final JButton accept = Widgets.button("Accept", this::accept);
  private final JButton reject = Widgets.button("Reject", this::reject);
  private final JButton takeBack =
      Widgets.button("Take back", () -> takeBack(axioms(table.selected())));
  private Function<Row, String> title;
  private List<Row> all = List.of();
  private Mode mode = Mode.OFFERED;
  private String message = "";
  private boolean isBusy;

  /** What came of the last action. It stands above the evidence until the user turns elsewhere. */
  private Consumer<Details> outcome;

  private boolean isShowingRows;

  CandidateTable(Session session, OWLEditorKit kit) {
    super(new BorderLayout());
    this.session = session;
    details = new Details(kit);
    title = row -> Widgets.rendering(session.manager, row.axiom);
    table
        .getSelectionModel()
        .addListSelectionListener(
            event -> {
              if (!isShowingRows && !event.getValueIsAdjusting()) {
                tell(null);
              }
            });
    JScrollPane above = new JScrollPane(table);
    JPanel below = new JPanel(new BorderLayout());
    JPanel buttons = new JPanel(new GridLayout(0, 1, 0, 2));
    below.add(new JScrollPane(details));
    below.add(Widgets.row(buttons), BorderLayout.EAST);
    JPanel first = new JPanel(new BorderLayout());
    first.add(accept, BorderLayout.NORTH);
    first.add(takeBack, BorderLayout.SOUTH);
    buttons.add(first);
    buttons.add(reject);
    // Where room is short the buttons go first, so that nothing is accepted unseen.
    above.setMinimumSize(new Dimension(0, 3 * table.getRowHeight() + 8));
    above.setPreferredSize(above.getMinimumSize());
    below.setMinimumSize(new Dimension());
    below.setPreferredSize(new Dimension());
    JSplitPane split = new JSplitPane(JSplitPane.VERTICAL_SPLIT, true, above, below);
    split.setResizeWeight(0.5);
    split.setBorder(null);
    add(split);
    explain();
  }

  void setTitles(Function<Row, String> title) {
    this.title = title;
  }

  /** Replaces the rows. The message stands below them while none is selected. */
  void show(List<Row> rows, Mode mode, String message) {
    all = rows;
    this.mode = mode;
    this.message = message;
    stateChanged();
  }

  /** Starts afresh, as for another class. */
  void showMessage(String message) {
    outcome = null;
    show(List.of(), mode, message);
  }

  @Override
  public void stateChanged() {
    isShowingRows = true;
    table.show(
        all.stream()
            .filter(row -> mode != Mode.OFFERED || row.candidate.isFault() || !isStated(row.axiom))
            .collect(Collectors.toList()));
    if (mode == Mode.TYPED && table.getRowCount() > 0) {
      table.setRowSelectionInterval(0, 0);
    }
    isShowingRows = false;
    explain();
  }

  private List<String> cells(Row row) {
    String reason = Terms.of(session.manager, row).renamed(row.reason());
    return List.of(title.apply(row), status(row), row.confidence(), reason);
  }

  private String status(Row row) {
    if (mode == Mode.REJECTED) {
      return "rejected";
    }
    return mode == Mode.TYPED && isStated(row.axiom) ? "asserted" : row.status();
  }

  private boolean isStated(OWLAxiom axiom) {
    return Changes.isStated(session.manager.getActiveOntology(), axiom);
  }

  /** One that is not checked yet may be tried: every change is checked before it is made. */
  private boolean canAccept(Row row) {
    if (row.candidate.isFault()) {
      return !(row.remove.isEmpty() && row.add.isEmpty())
          && row.remove.stream().allMatch(this::isStated);
    }
    return (row.candidate.isSafe() || row.candidate.standing().equals("unchecked"))
        && !isStated(row.axiom);
  }

  private void tell(Consumer<Details> news) {
    outcome = news;
    explain();
  }

  private void explain() {
    List<Row> rows = table.selected();
    boolean canAct =
        !rows.isEmpty() && !isBusy && session.engine().filter(Engine::canCount).isPresent();
    accept.setText(
        canAct && rows.stream().allMatch(row -> row.candidate.isFault()) ? "Mend" : "Accept");
    accept.setEnabled(canAct && rows.stream().allMatch(this::canAccept));
    reject.setEnabled(canAct);
    takeBack.setEnabled(canAct);
    List.of(accept, reject).forEach(button -> button.setVisible(mode != Mode.REJECTED));
    takeBack.setVisible(mode == Mode.REJECTED);
    details.clear();
    if (outcome != null) {
      outcome.andThen(text -> text.plain("\n")).accept(details);
    }
    if (rows.size() == 1) {
      describe(rows.get(0));
    } else {
      details.plain(message);
    }
  }

  private void describe(Row row) {
    Terms terms = Terms.of(session.manager, row);
    details
        .axiom(row.axiom)
        .plain("\n")
        .strong(status(row))
        .plain(" – ")
        .prose(row.reason(), terms);
    if (row.candidate.isFault()) {
      row.remove.forEach(axiom -> details.plain("\n").strong("Mend removes ").axiom(axiom));
      row.add.forEach(axiom -> details.plain("\n").strong("Mend adds ").axiom(axiom));
    }
    for (OWLAxiom cause : row.causes) {
      details.plain("\n").strong("Cause ").axiom(cause);
      if (isStated(cause)) {
        details.plain("   ").link("[Remove]", () -> change(List.of(cause), List.of()));
      }
    }
    row.details().forEach(line -> details.plain("\n").prose(line, terms));
  }

  private void accept() {
    List<Row> rows = table.selected();
    change(
        rows.stream().flatMap(row -> row.remove.stream()).collect(Collectors.toList()),
        rows.stream().flatMap(row -> row.add.stream()).collect(Collectors.toList()));
  }

  private void change(List<OWLAxiom> remove, List<OWLAxiom> add) {
    if (isBusy || session.engine().isEmpty()) {
      return;
    }
    begin("Checking against the ontology as it is now…");
    Changes.apply(
        session,
        remove,
        add,
        () -> end(text -> text.strong("Done. ").plain("Edit > Undo takes it back.")),
        why -> end(text -> text.strong("Nothing was changed: ").plain(why)));
  }

  private void reject() {
    List<String> axioms = axioms(table.selected());
    decide(
        engine -> engine.workspace().reject(axioms),
        text ->
            text.plain("Rejected in " + Settings.decisions(session.document()) + ".   ")
                .link("[Take back]", () -> takeBack(axioms)));
  }

  private void takeBack(List<String> axioms) {
    decide(engine -> engine.editor().takeBack(axioms), text -> text.plain("Taken back."));
  }

  private void decide(Consumer<Engine> decision, Consumer<Details> news) {
    if (session.engine().isEmpty()) {
      return;
    }
    begin("Saving…");
    // A worker of its own: a decision must never be dropped for a newer job.
    session.ask(
        new Worker(),
        engine -> {
          decision.accept(engine);
          return news;
        },
        saved -> {
          end(saved);
          session.announce(true);
        },
        why -> end(text -> text.strong("Not saved: ").plain(why)));
  }

  private void begin(String task) {
    isBusy = true;
    tell(text -> text.strong(task));
  }

  private void end(Consumer<Details> news) {
    isBusy = false;
    tell(news);
  }

  private static List<String> axioms(List<Row> rows) {
    return rows.stream().map(row -> row.candidate.axiom()).collect(Collectors.toList());
  }
}
