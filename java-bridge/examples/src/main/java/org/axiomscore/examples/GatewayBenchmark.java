package org.axiomscore.examples;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.axiomscore.AxiomScorer;
import org.axiomscore.Kind;
import org.axiomscore.owlapi.OwlScorer;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLDataFactory;
import py4j.CallbackClient;
import py4j.Gateway;
import py4j.GatewayServer;

/**
 * The Java half of scripts/benchmarks/gateway.py. After each measurement it prints a line and waits
 * for a byte, so that the script can read its own meters.
 */
public final class GatewayBenchmark {
  /** The entry point of a stock Py4J server. */
  public interface Empty {
    void nothing();
  }

  private static final int CALLS = 5_000;
  private static final int TEXTS = 50_000;
  private static final int PAIRS = 1_000_000;
  private static final int ROUNDS = 7;

  private final AxiomScorer scorer;
  private final int[] left;
  private final int[] right;

  private GatewayBenchmark(AxiomScorer scorer) {
    this.scorer = scorer;
    int classes = scorer.classes().size();
    left = new Random(1).ints(PAIRS, 0, classes).toArray();
    right = new Random(2).ints(PAIRS, 0, classes).toArray();
  }

  /** Arguments: {@code speed PORT TOKEN STOCK_PORT} or {@code threads MODEL THREADS CALLS_EACH}. */
  public static void main(String[] args) throws IOException, InterruptedException {
    if (args[0].equals("speed")) {
      try (AxiomScorer scorer = AxiomScorer.attach(Integer.parseInt(args[1]), args[2])) {
        new GatewayBenchmark(scorer).speed(Integer.parseInt(args[3]));
      }
    } else {
      try (AxiomScorer scorer = AxiomScorer.start(Path.of(args[1]))) {
        new GatewayBenchmark(scorer).threads(Integer.parseInt(args[2]), Integer.parseInt(args[3]));
      }
    }
  }

  private void speed(int stockPort) throws IOException {
    GatewayServer.turnLoggingOff();
    CallbackClient stock = new CallbackClient(stockPort, InetAddress.getByName("127.0.0.1"));
    Empty empty =
        (Empty)
            stock.getPythonServerEntryPoint(new Gateway(null, stock), new Class<?>[] {Empty.class});
    OwlScorer owl = new OwlScorer(scorer);
    OWLDataFactory factory = OWLManager.getOWLDataFactory();
    List<String> classes = scorer.classes();
    List<String> texts = new ArrayList<>();
    List<OWLAxiom> axioms = new ArrayList<>();
    for (int i = 0; i < TEXTS; i++) {
      String sub = classes.get(left[i]);
      String sup = classes.get(right[i]);
      texts.add("SubClassOf(<" + sub + "> <" + sup + ">)");
      axioms.add(
          factory.getOWLSubClassOfAxiom(
              factory.getOWLClass(IRI.create(sub)), factory.getOWLClass(IRI.create(sup))));
    }
    for (int round = 0; round < ROUNDS; round++) {
      time("An empty call, stock Py4J", CALLS, 1, i -> empty.nothing());
      time(
          "`score`, one pair of ids",
          CALLS,
          1,
          i -> scorer.score(Kind.SUBCLASS, left[i], right[i]));
      time("`score`, one text", CALLS, 1, i -> scorer.score(texts.get(i)));
      time("`score`, one `OWLAxiom`", CALLS, 1, i -> owl.score(axioms.get(i)));
      time("`predict`, one text", CALLS, 1, i -> scorer.predict(texts.get(i)));
      time("`score`, ids", 1, PAIRS, i -> scorer.score(Kind.SUBCLASS, left, right));
      time("`predict`, ids", 1, PAIRS, i -> scorer.predict(Kind.SUBCLASS, left, right));
      time("`score`, texts", 1, TEXTS, i -> scorer.score(texts));
      time("`score`, `OWLAxiom`s", 1, TEXTS, i -> owl.score(axioms));
    }
    stock.shutdown();
  }

  /** In two legs, so that memory can be compared once every thread has warmed up. */
  private void threads(int count, int callsEach) throws IOException, InterruptedException {
    double[] expected = scorer.score(Kind.SUBCLASS, left, right);
    for (int calls : new int[] {callsEach / 10, callsEach - callsEach / 10}) {
      AtomicLong correct = new AtomicLong();
      List<Thread> threads = new ArrayList<>();
      long start = System.nanoTime();
      for (int seed = 0; seed < count; seed++) {
        IntStream pairs = new Random(calls + seed).ints(calls, 0, PAIRS);
        threads.add(
            new Thread(
                () ->
                    correct.addAndGet(
                        pairs
                            .filter(
                                i ->
                                    Math.abs(
                                            scorer.score(Kind.SUBCLASS, left[i], right[i])
                                                - expected[i])
                                        < 1e-6)
                            .count())));
      }
      threads.forEach(Thread::start);
      for (Thread thread : threads) {
        thread.join();
      }
      long nanos = System.nanoTime() - start;
      System.gc();
      long heap = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
      report(correct + "\t" + nanos + "\t" + heap + "\t" + scorer.pid());
    }
  }

  private static void time(String name, int calls, int axiomsEach, IntConsumer call)
      throws IOException {
    long start = System.nanoTime();
    for (int i = 0; i < calls; i++) {
      call.accept(i);
    }
    report(name + "\t" + calls + "\t" + axiomsEach + "\t" + (System.nanoTime() - start));
  }

  private static void report(String line) throws IOException {
    System.out.println(line);
    System.in.read();
  }
}
