package org.axiomscore;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The example's files. The tests need the axiomscore command on the PATH. */
final class Example {
  static final Path ONTOLOGY = Path.of("../../models/example.ttl");
  static final Path MODEL = Path.of("../../models/example.axs");
  static final String PARK = "http://example.org/park#";
  static final String AXIOM = "SubClassOf(:Otter :Carnivore)";

  private Example() {}

  static Process command(String... arguments) throws IOException {
    List<String> words = new ArrayList<>(List.of(arguments));
    words.add(0, Installation.find().orElseThrow().toString());
    return new ProcessBuilder(words).redirectError(ProcessBuilder.Redirect.DISCARD).start();
  }
}
