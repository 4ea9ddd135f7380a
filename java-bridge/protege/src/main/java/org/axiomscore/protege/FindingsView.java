package org.axiomscore.protege;

import java.awt.BorderLayout;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import javax.swing.JTextField;
import org.axiomscore.Findings;
import org.protege.editor.owl.ui.view.AbstractOWLViewComponent;

/** The whole ontology's faults and suggestions, and what was rejected. */
@SuppressWarnings("serial")
public final class FindingsView extends AbstractOWLViewComponent implements Session.Listener {
  private static final String ALL = "All";
  private static final String SUGGESTIONS = "Suggestions";
  private static final String REJECTED = "Rejected";

  private final Worker lister = new Worker();
  private final Worker searcher = new Worker();
  private final JButton search = Widgets.button("Search again", this::search);
  private final ProgressRow progress = new ProgressRow(this::cancel);
  private final JComboBox<String> filter =
      new JComboBox<>(new String[] {ALL, "Errors", "Warnings", "Questions", SUGGESTIONS, REJECTED});
  private final JTextField words = new JTextField(12);
  private Session session;
  private StatusBar bar;
  private CandidateTable table;
  private List<Row> rows = List.of();
  private String notes = "";
  private boolean isStale = true;
  private boolean wasCancelled;

  @Override
  protected void initialiseOWLView() {
    session = Session.of(getOWLModelManager());
    bar = new StatusBar(session);
    table = new CandidateTable(session, getOWLEditorKit());
    words.setName("words");
    Widgets.onEdit(words, () -> table.table.search(words.getText()));
    filter.addActionListener(event -> display());
    bar.add(Widgets.row(filter, new JLabel("Find"), words, search, progress), BorderLayout.SOUTH);
    setLayout(new BorderLayout(0, 4));
    add(bar, BorderLayout.NORTH);
    add(table);
    List.of(this, bar, table).forEach(session::listen);
    addHierarchyListener(event -> listIfStale());
    answersChanged();
  }

  @Override
  protected void disposeOWLView() {
    List.of(lister, searcher).forEach(Worker::cancel);
    List.of(this, bar, table).forEach(session::ignore);
  }

  @Override
  public void answersChanged() {
    isStale = true;
    if (session.engine().filter(Engine::canCount).isEmpty()) {
      List.of(lister, searcher).forEach(Worker::cancel);
      take(List.of(), "Findings appear when the ontology has been read.");
    }
    listIfStale();
  }

  @Override
  public void progressed(String task, long done, long total) {
    progress.advance(task, done, total);
  }

  /** Only while it can be seen: on a large ontology this takes seconds. */
  private void listIfStale() {
    if (isStale && isShowing() && session.engine().filter(Engine::canCount).isPresent()) {
      isStale = false;
      review(lister, false);
      if (rows.isEmpty()) {
        take(rows, "Checking…");
      }
    }
  }

  private void search() {
    wasCancelled = false;
    review(searcher, true);
    display();
  }

  private void cancel() {
    wasCancelled = true;
    searcher.cancel();
    display();
  }

  private void review(Worker worker, boolean searches) {
    session.ask(
        worker,
        engine -> {
          Findings found = engine.editor().review(searches);
          return Map.entry(found, Row.all(found));
        },
        answer -> {
          Findings found = answer.getKey();
          take(answer.getValue(), String.join("\n", found.notes()));
          boolean isIdle = session.stage().isEmpty() && session.engine().isPresent();
          if (found.searchIsDue() && isIdle && !(searcher.isBusy() || wasCancelled)) {
            search();
          }
        },
        cause -> take(List.of(), cause));
  }

  private void take(List<Row> found, String remarks) {
    rows = found;
    notes = remarks;
    display();
  }

  private void display() {
    search.setEnabled(session.engine().filter(Engine::canPropose).isPresent());
    search.setVisible(!searcher.isBusy());
    progress.setRunning(searcher.isBusy());
    String wanted = (String) filter.getSelectedItem();
    if (REJECTED.equals(wanted) && session.engine().filter(Engine::canCount).isPresent()) {
      session.ask(
          new Worker(),
          engine -> Row.all(engine.editor().rejected()),
          rejected -> {
            if (REJECTED.equals(filter.getSelectedItem())) {
              table.show(
                  rejected, CandidateTable.Mode.REJECTED, "Rejected: " + rejected.size() + ".");
            }
          },
          table::showMessage);
      return;
    }
    List<Row> shown =
        rows.stream()
            .filter(row -> ALL.equals(wanted) || group(row).equalsIgnoreCase(wanted))
            .collect(Collectors.toList());
    table.show(shown, CandidateTable.Mode.OFFERED, counts() + notes);
  }

  private String counts() {
    Map<String, Long> sizes =
        rows.stream()
            .collect(
                Collectors.groupingBy(
                    FindingsView::group, LinkedHashMap::new, Collectors.counting()));
    return sizes.entrySet().stream()
        .map(size -> size.getKey() + ": " + size.getValue())
        .collect(
            Collectors.joining(
                ", ", sizes.isEmpty() ? "" : "Listed are ", sizes.isEmpty() ? "" : ".\n"));
  }

  private static String group(Row row) {
    return (row.candidate.isFault() ? row.candidate.level() : "suggestion") + "s";
  }
}
