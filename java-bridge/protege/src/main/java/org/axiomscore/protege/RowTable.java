package org.axiomscore.protege;

import java.awt.Component;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.swing.BorderFactory;
import javax.swing.JTable;
import javax.swing.JTextArea;
import javax.swing.RowFilter;
import javax.swing.table.AbstractTableModel;
import javax.swing.table.DefaultTableCellRenderer;
import javax.swing.table.TableRowSorter;
import org.semanticweb.owlapi.model.OWLAxiom;

/** Rows that can be sorted and searched. A long axiom takes several lines, and is never cut. */
@SuppressWarnings("serial")
final class RowTable extends JTable {
  private static final String[] COLUMNS = {"Axiom", "Status", "Confidence", "Evidence"};
  private static final int[] WIDTHS = {330, 130, 85, 290};

  private List<Row> rows = List.of();
  private final Rows model = new Rows();
  private final TableRowSorter<Rows> sorter = new TableRowSorter<>(model);
  private final JTextArea wrapped = Widgets.text(null);
  private final Function<Row, List<String>> cells;
  private final Map<Row, List<String>> texts = new HashMap<>();

  /** {@code cells} gives a row's text for each column. */
  RowTable(Function<Row, List<String>> cells) {
    this.cells = cells;
    setModel(model);
    setRowSorter(sorter);
    DefaultTableCellRenderer plain = new DefaultTableCellRenderer();
    plain.putClientProperty("html.disable", true);
    setDefaultRenderer(Object.class, plain);
    wrapped.setOpaque(true);
    wrapped.setBorder(BorderFactory.createEmptyBorder(2, 2, 2, 2));
    getColumnModel().getColumn(0).setCellRenderer(this::axiomCell);
    setRowHeight(getFontMetrics(wrapped.getFont()).getHeight() + 5);
    setShowGrid(false);
    setFillsViewportHeight(true);
    getTableHeader().setReorderingAllowed(false);
    for (int column = 0; column < COLUMNS.length; column++) {
      getColumnModel().getColumn(column).setPreferredWidth(WIDTHS[column]);
    }
  }

  /** Also renders them again. A row that was selected stays so, if its axiom is still listed. */
  void show(List<Row> fresh) {
    Set<OWLAxiom> before = selected().stream().map(row -> row.axiom).collect(Collectors.toSet());
    getSelectionModel().setValueIsAdjusting(true);
    clearSelection();
    rows = fresh;
    texts.clear();
    model.fireTableDataChanged();
    for (int at = 0; at < getRowCount(); at++) {
      if (before.contains(rows.get(convertRowIndexToModel(at)).axiom)) {
        addRowSelectionInterval(at, at);
      }
    }
    getSelectionModel().setValueIsAdjusting(false);
  }

  /** Keeps the rows that have each of these words. */
  void search(String words) {
    sorter.setRowFilter(
        words.isBlank()
            ? null
            : RowFilter.andFilter(
                Arrays.stream(words.strip().split("\\s+"))
                    .map(
                        word -> RowFilter.<Rows, Integer>regexFilter("(?iu)" + Pattern.quote(word)))
                    .collect(Collectors.toList())));
  }

  List<Row> selected() {
    return Arrays.stream(getSelectedRows())
        .filter(at -> at < getRowCount())
        .mapToObj(at -> rows.get(convertRowIndexToModel(at)))
        .collect(Collectors.toList());
  }

  private Component axiomCell(
      JTable table, Object text, boolean isSelected, boolean hasFocus, int row, int column) {
    wrapped.setText((String) text);
    wrapped.setBackground(isSelected ? getSelectionBackground() : getBackground());
    wrapped.setForeground(isSelected ? getSelectionForeground() : getForeground());
    wrapped.setSize(getColumnModel().getColumn(column).getWidth(), Short.MAX_VALUE);
    int height = Math.max(getRowHeight(), wrapped.getPreferredSize().height);
    if (getRowHeight(row) != height) {
      setRowHeight(row, height);
    }
    return wrapped;
  }

  private final class Rows extends AbstractTableModel {
    @Override
    public int getRowCount() {
      return rows.size();
    }

    @Override
    public int getColumnCount() {
      return COLUMNS.length;
    }

    @Override
    public String getColumnName(int column) {
      return COLUMNS[column];
    }

    @Override
    public Object getValueAt(int row, int column) {
      return texts.computeIfAbsent(rows.get(row), cells).get(column);
    }
  }
}
