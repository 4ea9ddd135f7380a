package org.axiomscore;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the {@code axiomscore} command. */
public final class Installation {
  /** What a message says when the command is missing, or of another version. */
  public static final String ADVICE =
      "To install it, with Python 3.11 or later, run \"pipx install --force .\" (or \"pip install"
          + " .\") in the axiomscore source folder that this jar was built from.";

  // A program started from the Dock or a desktop menu does not get the shell's PATH.
  private static final List<String> USUAL_FOLDERS =
      List.of(
          "~/.local/bin",
          "/opt/homebrew/bin",
          "/usr/local/bin",
          "~/Library/Python/*/bin",
          "/Library/Frameworks/Python.framework/Versions/*/bin",
          "~/AppData/Roaming/Python/*/Scripts",
          "~/AppData/Local/Programs/Python/*/Scripts",
          "~/AppData/Local/Programs/Python/*/.",
          "~/miniforge3/bin",
          "~/miniforge3/Scripts",
          "~/miniconda3/bin",
          "~/miniconda3/Scripts",
          "~/anaconda3/bin",
          "~/anaconda3/Scripts");

  private Installation() {}

  /** The command named by AXIOMSCORE_COMMAND, else on the PATH, else where installers put it. */
  public static Optional<Path> find() {
    return find(
        System.getenv("AXIOMSCORE_COMMAND"),
        System.getenv("PATH"),
        System.getProperty("user.home"));
  }

  static Optional<Path> find(String named, String path, String home) {
    if (named != null && !named.isBlank()) {
      return Optional.of(Path.of(named));
    }
    return programs("axiomscore", path, home).findFirst();
  }

  /** Each program of that name on the PATH, or where installers of Python put theirs. */
  public static List<Path> findAll(String name) {
    return programs(name, System.getenv("PATH"), System.getProperty("user.home"))
        .collect(Collectors.toList());
  }

  private static Stream<Path> programs(String name, String path, String home) {
    Stream<File> onPath =
        Stream.ofNullable(path)
            .flatMap(all -> Arrays.stream(all.split(File.pathSeparator)))
            .map(File::new);
    return Stream.concat(onPath, USUAL_FOLDERS.stream().flatMap(folder -> expand(folder, home)))
        .filter(File::isAbsolute) // A relative entry would run a file of the working directory.
        .flatMap(folder -> Stream.of(new File(folder, name + ".exe"), new File(folder, name)))
        .filter(file -> file.isFile() && file.canExecute())
        .map(File::toPath);
  }

  private static Stream<File> expand(String pattern, String home) {
    String[] parts = pattern.split("/\\*/");
    File start = new File(parts[0].replace("~", home));
    if (parts.length == 1) {
      return Stream.of(start);
    }
    return Stream.ofNullable(start.listFiles())
        .flatMap(Arrays::stream)
        .sorted(Comparator.reverseOrder())
        .map(version -> new File(version, parts[1]));
  }
}
