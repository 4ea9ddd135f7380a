package org.axiomscore;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;

/** Says what Python should load, and how long to wait for it. */
public final class ScorerBuilder {
  private final List<String> arguments = new ArrayList<>();
  private Path executable;
  private boolean train;
  private Duration timeout = Duration.ofSeconds(60);
  private Duration startTimeout = Duration.ofMinutes(10);
  private Progress progress = (task, done, total) -> {};

  ScorerBuilder() {}

  public ScorerBuilder model(Path file) {
    arguments.add(file.toAbsolutePath().toString());
    return this;
  }

  /** The ontology for exact scores and for the workspace. */
  public ScorerBuilder ontology(Path file) {
    arguments.add("--ontology=" + file.toAbsolutePath());
    return this;
  }

  /** Adds individuals from a file or a SPARQL endpoint's URL. */
  public ScorerBuilder data(String fileOrUrl) {
    arguments.add("--data=" + fileOrUrl);
    return this;
  }

  /** The decisions file that the workspace reads and writes. It need not exist. */
  public ScorerBuilder decisions(Path file) {
    arguments.add("--decisions=" + file.toAbsolutePath());
    return this;
  }

  /**
   * Takes the ontology from an {@link Editor}, and keeps its model and its last search in this
   * folder. It needs {@link #decisions}.
   */
  public ScorerBuilder editor(Path cache) {
    arguments.add("--editor=" + cache.toAbsolutePath());
    return this;
  }

  /** First trains on the ontology and data, and writes the model file. That has no time limit. */
  public ScorerBuilder train() {
    train = true;
    return this;
  }

  /** Lets a model that {@link #train} writes show an individual, a class's members or values. */
  public ScorerBuilder publicTerm(String name) {
    arguments.add("--public=" + name);
    return this;
  }

  /** The {@code axiomscore} command; by default, {@link Installation#find}. */
  public ScorerBuilder executable(Path command) {
    executable = command;
    return this;
  }

  /** How long one call may take; by default a minute. */
  public ScorerBuilder timeout(Duration limit) {
    timeout = bounded(limit);
    return this;
  }

  /** How long Python may take to load its files; by default ten minutes. */
  public ScorerBuilder startTimeout(Duration limit) {
    startTimeout = bounded(limit);
    return this;
  }

  public ScorerBuilder progress(Progress listener) {
    progress = listener;
    return this;
  }

  /** Returns when Python is ready. Interrupting the thread ends Python and cancels. */
  public AxiomScorer start() {
    Path command =
        executable != null
            ? executable
            : Installation.find()
                .orElseThrow(
                    () ->
                        new GatewayException(
                            "The axiomscore command was not found. " + Installation.ADVICE));
    List<String> serve = new ArrayList<>(List.of(command.toString(), "serve", "--child"));
    serve.addAll(arguments);
    List<String> first = new ArrayList<>(serve);
    if (train) {
      first.add("--train"); // A restart reads the model that the first run wrote.
    }
    AtomicBoolean restart = new AtomicBoolean();
    Progress listener = progress;
    return new AxiomScorer(
        new Gateway(
            () -> new PythonProcess(restart.getAndSet(true) ? serve : first, listener),
            train ? Gateway.UNLIMITED : startTimeout,
            timeout));
  }

  /** Uses a running {@code axiomscore serve}. Of the settings, only the timeout applies. */
  public AxiomScorer attach(int port, String token) {
    return new AxiomScorer(new Gateway(port, Objects.requireNonNull(token), timeout));
  }

  private static Duration bounded(Duration limit) {
    if (limit.isNegative() || limit.isZero()) {
      throw new IllegalArgumentException("a time limit must be positive: " + limit);
    }
    return limit.compareTo(Gateway.UNLIMITED) < 0 ? limit : Gateway.UNLIMITED;
  }
}
