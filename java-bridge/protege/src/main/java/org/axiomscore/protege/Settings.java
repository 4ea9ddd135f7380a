package org.axiomscore.protege;

import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.axiomscore.AxiomScorer;
import org.axiomscore.Installation;
import org.axiomscore.ScorerBuilder;
import org.protege.editor.core.prefs.Preferences;
import org.protege.editor.core.prefs.PreferencesManager;

/** What is remembered between runs of Protégé. */
final class Settings {
  private static final String COMMAND = "command";

  private Settings() {}

  /** The path of the axiomscore command; empty to have it found. */
  static String command() {
    return store().getString(COMMAND, "");
  }

  static void setCommand(String command) {
    store().putString(COMMAND, command);
  }

  /** The one that is named, else the plugin's own, else one that is installed. */
  static Optional<Path> commandToRun(String named) {
    return named.isEmpty()
        ? Installer.command().or(Installation::find)
        : Optional.of(Path.of(named));
  }

  static ScorerBuilder python(Path command, URI document) {
    ScorerBuilder python =
        AxiomScorer.builder()
            .executable(command)
            .timeout(Duration.ofDays(1))
            .editor(home().resolve("cache").resolve(key(document)))
            .decisions(decisions(document));
    return model(document).isEmpty() ? python : python.model(Path.of(model(document)));
  }

  /** The plugin's own folder. */
  static Path home() {
    return Path.of(System.getProperty("user.home"), ".Protege", "axiomscore");
  }

  /** The path of a model that the user has loaded; empty to have one trained. */
  static String model(URI document) {
    return store().getString("model " + key(document), "");
  }

  static void setModel(URI document, String path) {
    store().putString("model " + key(document), path);
  }

  /** The chosen file; else one beside the ontology, or in the home folder if it has no file. */
  static Path decisions(URI document) {
    String chosen = store().getString(key(document), "");
    if (!chosen.isEmpty()) {
      return Path.of(chosen);
    }
    if (!"file".equals(document.getScheme())) {
      return Path.of(
          System.getProperty("user.home"), "axiomscore-" + key(document) + ".decisions.tsv");
    }
    Path file = Path.of(document);
    return file.resolveSibling(
        file.getFileName().toString().replaceFirst("\\.[^.]*$", "") + ".decisions.tsv");
  }

  static void setDecisions(URI document, Path file) {
    store().putString(key(document), file.toString());
  }

  // A preference's key has at most 80 characters.
  private static String key(URI document) {
    return UUID.nameUUIDFromBytes(document.toString().getBytes(StandardCharsets.UTF_8)).toString();
  }

  private static Preferences store() {
    return PreferencesManager.getInstance().getPreferencesForSet("org.axiomscore", "protege");
  }
}
