package org.axiomscore.protege;

import com.google.gson.Gson;
import java.awt.Component;
import java.awt.Container;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.Window;
import java.awt.event.InputEvent;
import java.awt.event.WindowEvent;
import java.beans.Expression;
import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.swing.AbstractButton;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JDialog;
import javax.swing.JFileChooser;
import javax.swing.JFrame;
import javax.swing.JMenu;
import javax.swing.JMenuItem;
import javax.swing.JProgressBar;
import javax.swing.JTabbedPane;
import javax.swing.JTable;
import javax.swing.SwingUtilities;
import javax.swing.text.BadLocationException;
import javax.swing.text.JTextComponent;

/**
 * Runs Protégé and works its widgets for the tests and the benchmark: a JSON array comes in on each
 * line, and a JSON answer goes out. Protégé's classes live in OSGi, so only Swing's are named here.
 *
 * <p>Arguments: the module's target folder, an empty home folder, and an ontology.
 */
public final class Remote {
  private static final Gson JSON = new Gson();
  private static final long PATIENCE_NANOS =
      TimeUnit.SECONDS.toNanos(Long.getLong("patience", 120));

  private int window;

  public static void main(String[] args) throws Exception {
    PrintStream answers = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    System.setOut(System.err);
    Desktop.start(Path.of(args[0]), Path.of(args[1]), args[2]);
    Remote remote = new Remote();
    BufferedReader lines =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      try {
        answers.println(
            JSON.toJson(Map.of("ok", remote.obey(JSON.fromJson(line, String[].class)))));
      } catch (ExecutionException | IllegalStateException failure) {
        failure.printStackTrace();
        answers.println(JSON.toJson(Map.of("error", failure.toString())));
      }
    }
    System.exit(0);
  }

  private Object obey(String[] words) throws Exception {
    switch (words[0]) {
      case "window": // Turns to a window, once it is open.
        window = Integer.parseInt(words[1]);
        await(() -> frames().size() > window);
        return onSwing(
            () -> {
              frame().setBounds(0, 0, Integer.parseInt(words[2]), Integer.parseInt(words[3]));
              frame().toFront();
              return frame().getTitle();
            });
      case "await": // Waits until a view shows some text.
        await(() -> state(view(words[1])).toString().contains(words[2]));
        return true;
      case "time": // Milliseconds until a class is selected, and until its list is painted.
        JTextComponent details =
            onSwing(
                () ->
                    find(
                        view("CandidatesView"),
                        JTextComponent.class,
                        each -> "details".equals(each.getName())));
        long start = System.nanoTime();
        onSwing(() -> act("select", words));
        long selected = System.nanoTime();
        await(() -> !details.getText().startsWith("Ranking"));
        onSwing(() -> true);
        return List.of((selected - start) / 1e6, (System.nanoTime() - start) / 1e6);
      case "click": // With the mouse, on a button or a tick box.
        return click(
            () ->
                middle(
                    find(
                        view(words[1]),
                        AbstractButton.class,
                        each -> words[2].equals(each.getText()) && each.isEnabled())));
      case "link":
        return click(() -> link(view(words[1]), words[2]));
      case "row": // The first whose axiom has this text.
        return click(() -> row(find(view(words[1]), JTable.class, each -> true), words[2]));
      case "header":
        return click(
            () -> {
              JTable table = find(view(words[1]), JTable.class, each -> true);
              return at(
                  table.getTableHeader(),
                  table.getTableHeader().getHeaderRect(Integer.parseInt(words[2])));
            });
      case "picture":
        return ImageIO.write(
            new Robot().createScreenCapture(onSwing(() -> frame().getBounds())),
            "png",
            new File(words[1]));
      case "pythons":
        return ProcessHandle.current().children().map(ProcessHandle::pid).toArray();
      default:
        return onSwing(() -> Objects.requireNonNullElse(act(words[0], words), true));
    }
  }

  private Object act(String verb, String[] words) throws Exception {
    switch (verb) {
      case "state":
        return state(view(words[1]));
      case "axioms":
        return ((Set<?>)
                call(
                    call(call(workspace(), "getOWLModelManager"), "getActiveOntology"),
                    "getLogicalAxioms"))
            .stream().map(Object::toString).toArray();
      case "select":
        return call(
            call(workspace(), "getOWLSelectionModel"), "setSelectedEntity", owlClass(words[1]));
      case "edit": // Adds or removes an axiom in functional syntax, as any other view might.
        Object manager = call(workspace(), "getOWLModelManager");
        Class<?> syntax =
            view("CandidatesView")
                .getClass()
                .getClassLoader()
                .loadClass("org.axiomscore.owlapi.FunctionalSyntax");
        Class<?> change =
            manager
                .getClass()
                .getClassLoader()
                .loadClass("org.semanticweb.owlapi.model." + words[1] + "Axiom");
        call(
            manager,
            "applyChange",
            call(
                change,
                "new",
                call(manager, "getActiveOntology"),
                call(syntax, "parse", words[2])));
        return null;
      case "selected":
        return call(call(workspace(), "getOWLSelectionModel"), "getSelectedEntity").toString();
      case "filter":
        find(view(words[1]), JComboBox.class, each -> true).setSelectedItem(words[2]);
        return null;
      case "menu":
        JMenuItem item = menuItem(Arrays.copyOfRange(words, 1, words.length));
        SwingUtilities.invokeLater(() -> item.doClick(0));
        return null;
      case "has page":
        return showing(view("any"), JTabbedPane.class)
            .anyMatch(each -> each.indexOfTab(words[1]) >= 0);
      case "page":
        JTabbedPane tabs =
            find(view("any"), JTabbedPane.class, each -> each.indexOfTab(words[1]) >= 0);
        tabs.setSelectedIndex(tabs.indexOfTab(words[1]));
        return null;
      case "rows":
        find(view(words[1]), JTable.class, each -> true)
            .setRowSelectionInterval(Integer.parseInt(words[2]), Integer.parseInt(words[3]));
        return null;
      case "type":
        find(view("any"), JTextComponent.class, each -> words[1].equals(each.getName()))
            .setText(words[2]);
        return null;
      case "choose":
        JFileChooser chooser = find(view("any"), JFileChooser.class, each -> true);
        chooser.setSelectedFile(new File(words[1]));
        chooser.approveSelection();
        return null;
      case "open":
        Object kit = call(workspace(), "getEditorKit");
        Class<?> protege =
            kit.getClass().getClassLoader().loadClass("org.protege.editor.core.ProtegeManager");
        call(
            call(protege, "getInstance"),
            "createAndSetupNewEditorKit",
            call(kit, "getEditorKitFactory"),
            new File(words[1]).toURI());
        return null;
      case "close":
        JFrame closing = frame();
        SwingUtilities.invokeLater(
            () -> closing.dispatchEvent(new WindowEvent(closing, WindowEvent.WINDOW_CLOSING)));
        return null;
      default:
        throw new IllegalArgumentException(verb);
    }
  }

  /** Waits until the thing is there, and has stopped moving. */
  private static boolean click(Callable<Point> target) throws Exception {
    Point[] last = new Point[1];
    Robot mouse = new Robot();
    await(
        () -> {
          Point before = last[0];
          last[0] = target.call();
          return last[0].equals(before);
        });
    mouse.mouseMove(last[0].x, last[0].y);
    mouse.mousePress(InputEvent.BUTTON1_DOWN_MASK);
    mouse.mouseRelease(InputEvent.BUTTON1_DOWN_MASK);
    mouse.waitForIdle();
    return true;
  }

  private static Point link(Component view, String text) throws BadLocationException {
    JTextComponent details =
        find(
            view,
            JTextComponent.class,
            each -> "details".equals(each.getName()) && each.getText().contains(text));
    int end = details.getText().indexOf(text) + text.length();
    return at(details, details.modelToView2D(end - 2).getBounds());
  }

  private static Point row(JTable table, String text) {
    int row =
        IntStream.range(0, table.getRowCount())
            .filter(at -> table.getValueAt(at, 0).toString().contains(text))
            .findFirst()
            .orElseThrow();
    return at(table, table.getCellRect(row, 0, false));
  }

  private static Point middle(JComponent part) {
    return at(part, new Rectangle(part.getSize()));
  }

  private static Point at(JComponent part, Rectangle area) {
    part.scrollRectToVisible(area);
    Point place = new Point((int) area.getCenterX(), (int) area.getCenterY());
    SwingUtilities.convertPointToScreen(place, part);
    return place;
  }

  /** What a user sees in a view: texts by name, enabled buttons, and the table. */
  private static Map<String, Object> state(Component view) {
    Map<String, Object> state = new LinkedHashMap<>();
    showing(view, JTextComponent.class)
        .filter(text -> text.getName() != null)
        .forEach(text -> state.put(text.getName(), text.getText()));
    state.put(
        "buttons",
        showing(view, JButton.class)
            .filter(each -> each.isEnabled() && !each.getVisibleRect().isEmpty())
            .map(JButton::getText)
            .collect(Collectors.toList()));
    state.put("progress", showing(view, JProgressBar.class).map(JProgressBar::getString).toArray());
    List<List<String>> rows = new ArrayList<>();
    showing(view, JTable.class)
        .forEach(
            table -> {
              for (int row = 0; row < table.getRowCount(); row++) {
                rows.add(new ArrayList<>());
                for (int column = 0; column < table.getColumnCount(); column++) {
                  JComponent cell =
                      (JComponent)
                          table.prepareRenderer(table.getCellRenderer(row, column), row, column);
                  boolean html = cell.getClientProperty("html") != null;
                  rows.get(row)
                      .add(
                          html
                              ? "RENDERED AS HTML"
                              : Objects.toString(table.getValueAt(row, column), ""));
                }
              }
            });
    state.put("rows", rows);
    return state;
  }

  /** By its IRI, or by the name that Protégé shows. */
  private Object owlClass(String name) throws Exception {
    Object manager = call(workspace(), "getOWLModelManager");
    if (!name.contains("://")) {
      return Objects.requireNonNull(call(call(manager, "getOWLEntityFinder"), "getOWLClass", name));
    }
    Class<?> iri =
        manager.getClass().getClassLoader().loadClass("org.semanticweb.owlapi.model.IRI");
    return call(call(manager, "getOWLDataFactory"), "getOWLClass", call(iri, "create", name));
  }

  private JMenuItem menuItem(String[] path) {
    Component[] items = frame().getJMenuBar().getComponents();
    JMenuItem item = null;
    for (String label : path) {
      item =
          Arrays.stream(items)
              .filter(JMenuItem.class::isInstance)
              .map(JMenuItem.class::cast)
              .filter(each -> each.getText().startsWith(label))
              .findFirst()
              .orElseThrow();
      if (item instanceof JMenu) {
        item.setSelected(true); // Protégé fills some menus when they open.
        items = ((JMenu) item).getMenuComponents();
        item.setSelected(false);
      }
    }
    return item;
  }

  /** The component of that class, in the open dialog if there is one. */
  private Component view(String name) {
    Window top =
        Arrays.stream(Window.getWindows())
            .filter(each -> each instanceof JDialog && each.isShowing())
            .reduce(frame(), (earlier, later) -> later);
    return name.equals("any")
        ? top
        : find(top, Component.class, each -> each.getClass().getSimpleName().equals(name));
  }

  private Component workspace() {
    return find(
        frame(), Component.class, each -> each.getClass().getSimpleName().equals("OWLWorkspace"));
  }

  private JFrame frame() {
    return frames().get(window);
  }

  private static List<JFrame> frames() {
    return Arrays.stream(Window.getWindows())
        .filter(
            each -> each.isShowing() && each.getClass().getSimpleName().equals("WorkspaceFrame"))
        .map(JFrame.class::cast)
        .collect(Collectors.toList());
  }

  private static <T> T find(Component root, Class<T> type, Predicate<T> test) {
    return showing(root, type).filter(test).findFirst().orElseThrow();
  }

  private static <T> Stream<T> showing(Component root, Class<T> type) {
    Stream<T> children =
        root instanceof Container
            ? Arrays.stream(((Container) root).getComponents())
                .filter(Component::isVisible)
                .flatMap(child -> showing(child, type))
            : Stream.empty();
    return type.isInstance(root) ? Stream.concat(Stream.of(type.cast(root)), children) : children;
  }

  private static Object call(Object target, String method, Object... arguments) throws Exception {
    return new Expression(target, method, arguments).getValue();
  }

  private static void await(Callable<Boolean> condition) throws Exception {
    long start = System.nanoTime();
    while (!onSwing(() -> holds(condition))) {
      long waited = System.nanoTime() - start;
      if (waited > PATIENCE_NANOS) {
        throw new IllegalStateException("waited too long");
      }
      Thread.sleep(waited < 500_000_000 ? 2 : 100);
    }
  }

  private static boolean holds(Callable<Boolean> condition) throws Exception {
    try {
      return condition.call();
    } catch (NoSuchElementException notYetShown) {
      return false;
    }
  }

  private static <T> T onSwing(Callable<T> work) throws InterruptedException, ExecutionException {
    FutureTask<T> task = new FutureTask<>(work);
    SwingUtilities.invokeLater(task);
    return task.get();
  }
}
