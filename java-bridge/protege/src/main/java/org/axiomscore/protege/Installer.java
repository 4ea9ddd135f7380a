package org.axiomscore.protege;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.axiomscore.AxiomScoreException;
import org.axiomscore.Installation;

/** Sets Python up in a folder of the plugin's own, with the package that the jar carries. */
final class Installer {
  static final String BUTTON = "Set up Python";

  private static final String WHEEL =
      new String(resource("wheel.txt"), StandardCharsets.UTF_8).strip();
  private static final String NO_PYTHON =
      "No suitable Python was found. Install Python 3.13, or another version from 3.11 to 3.14, "
          + "from https://www.python.org/downloads/ (on Debian and Ubuntu: the package python3-venv). "
          + "Then press “"
          + BUTTON
          + "” again.";
  private static final String PROBE =
      "import ensurepip, sys, venv; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 14))";

  /** An Intel Mac has no ONNX Runtime for the newest. */
  private static final List<String> PYTHONS =
      List.of("python3.13", "python3.12", "python3.11", "python3.14", "python3", "python", "py");

  private static final int KEPT_LINES = 4;

  private Installer() {}

  static String offer() {
    return "axiomscore runs in Python. “"
        + BUTTON
        + "” makes an environment of its own in "
        + folder()
        + ", and downloads the libraries that it needs from the Python Package Index: NumPy, SciPy, "
        + "scikit-learn, ONNX Runtime, a reasoner and some more. That is about 700 MB on disk. "
        + "Your ontology stays on this computer.";
  }

  static String advice() {
    return "Name another command in Preferences > axiomscore, or leave that empty. " + offer();
  }

  /** The command, if it was set up from this very jar. */
  static Optional<Path> command() {
    boolean hasWheel = Installer.class.getResource("/" + WHEEL) != null;
    return Optional.of(program("axiomscore")).filter(file -> hasWheel && Files.exists(receipt()));
  }

  /** Slow. Each line that pip prints goes to {@code progress}. Interrupt to cancel. */
  static synchronized Path install(Consumer<String> progress)
      throws IOException, InterruptedException {
    Path receipt = receipt();
    if (!Files.exists(receipt)) { // Another window may have done it meanwhile.
      progress.accept("Looking for Python");
      String python = python().toString();
      progress.accept("Making the environment");
      run(progress, python, "-m", "venv", "--clear", folder().toString());
      Path wheel = Files.write(folder().resolve(WHEEL), resource(WHEEL));
      run(
          progress,
          program("python").toString(),
          "-m",
          "pip",
          "install",
          "--prefer-binary",
          "--no-input",
          "--progress-bar=off",
          "--disable-pip-version-check",
          wheel.toString());
      Files.createFile(receipt);
    }
    return program("axiomscore");
  }

  private static Path python() throws InterruptedException {
    for (String name : PYTHONS) {
      for (Path found : Installation.findAll(name)) {
        try {
          run(line -> {}, found.toString(), "-c", PROBE);
          return found;
        } catch (IOException | AxiomScoreException unsuitable) {
          continue;
        }
      }
    }
    throw new AxiomScoreException(NO_PYTHON);
  }

  private static void run(Consumer<String> progress, String... command)
      throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().putAll(Map.of("PYTHONIOENCODING", "utf-8", "PYTHONUNBUFFERED", "1"));
    builder.environment().put("PYTHONSAFEPATH", "1"); // No module of the working directory.
    Process process = builder.start();
    List<String> lines = new CopyOnWriteArrayList<>();
    Thread reader =
        Worker.detach(
            () ->
                new BufferedReader(
                        new InputStreamReader(process.getInputStream(), StandardCharsets.UTF_8))
                    .lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty())
                    .forEach(progress.andThen(lines::add)));
    try {
      if (process.waitFor() != 0) {
        reader.join(1000);
        throw new AxiomScoreException(
            "Python could not be set up. Check your connection and your free disk space, and press “"
                + BUTTON
                + "” again. The last messages were:\n"
                + String.join(
                    "\n", lines.subList(Math.max(0, lines.size() - KEPT_LINES), lines.size())));
      }
    } finally {
      if (process.isAlive()) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.toHandle().destroyForcibly();
      }
    }
  }

  private static Path folder() {
    return Settings.home().resolve("python");
  }

  private static Path program(String name) {
    return folder().resolve(File.separatorChar == '/' ? "bin/" + name : "Scripts/" + name + ".exe");
  }

  /** It is written last, and its name says which package was installed. */
  private static Path receipt() {
    return folder().resolve("installed-" + UUID.nameUUIDFromBytes(resource(WHEEL)));
  }

  private static byte[] resource(String name) {
    try (InputStream content = Installer.class.getResourceAsStream("/" + name)) {
      if (content == null) {
        throw new AxiomScoreException(
            "This jar was built without the Python package. Use the jar of a release.");
      }
      return content.readAllBytes();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
