"""Scoring from Java: what the gateway costs, and how it holds up under many threads.

Needs `mvn verify` in java-bridge, and the axiomscore command on the PATH.
"""

import argparse
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from statistics import median
from types import SimpleNamespace

from measure import ROOT, table
from py4j.java_gateway import CallbackServer, CallbackServerParameters

from axiomscore.gateway.service import Service
from axiomscore.gateway.wire import Server
from axiomscore.prediction.model import Model, load

MODEL = ROOT / "models" / "example.axs"
JAR = ROOT / "java-bridge" / "examples" / "target" / "axiomscore-examples.jar"
WARM_UP_ROUNDS = 2


class Meter:
    """Adds up the time spent inside a model's scoring methods."""

    def __init__(self, model: Model) -> None:
        self.seconds = 0.0
        timed = ("score", "score_ids", "predict", "predict_ids")
        methods = {name: self._timed(getattr(model, name)) for name in timed}
        self.model = model
        vars(model).update(methods)

    def _timed(self, method: Callable[..., object]) -> Callable[..., object]:
        def call(*args: object, **options: object) -> object:
            start = time.perf_counter() - self.seconds  # one timed method may call another
            answer = method(*args, **options)
            self.seconds = time.perf_counter() - start
            return answer

        return call


def java(*args: object) -> Iterator[list[str]]:
    """Each measurement's fields. The JVM waits while the caller looks at one."""
    command = ["java", "-cp", JAR, "org.axiomscore.examples.GatewayBenchmark", *map(str, args)]
    pipe = subprocess.PIPE
    with subprocess.Popen(list(map(str, command)), stdin=pipe, stdout=pipe, text=True) as jvm:
        assert jvm.stdout is not None
        for line in jvm.stdout:
            yield line.rstrip("\n").split("\t")
            print(end=" ", file=jvm.stdin, flush=True)
    if jvm.returncode:
        raise subprocess.CalledProcessError(jvm.returncode, jvm.args)


def speed() -> None:
    meter = Meter(load(MODEL))
    server = Server(Service(meter.model).methods())
    settings = CallbackServerParameters(port=0, daemonize=True, daemonize_connections=True)
    entry = {"t": SimpleNamespace(nothing=lambda: None)}
    stock = CallbackServer(entry, None, callback_server_parameters=settings)
    server.start()
    stock.start()
    rounds = defaultdict(list)
    ports = server.get_listening_port(), server.token, stock.get_listening_port()
    for name, calls, size, nanos in java("speed", *ports):
        whole, count = int(nanos) / 1e9, int(calls) * int(size)
        rounds[name, int(size)].append((whole / count, (whole - meter.seconds) / count))
        meter.seconds = 0
    rows = [
        (name, size, median(whole), median(own))
        for (name, size), times in rounds.items()
        for whole, own in [zip(*times[WARM_UP_ROUNDS:], strict=True)]
    ]
    empty = rows[0][2]
    table(
        ["Single call", "µs in all", "µs without the model", "Times the empty call"],
        [(name, whole * 1e6, own * 1e6, own / empty) for name, n, whole, own in rows if n == 1],
    )
    table(
        ["Batch", "Axioms", "A second in all", "A second without the model"],
        [(name, n, 1 / whole, 1 / own) for name, n, whole, own in rows if n > 1],
    )


def threads(count: int, calls_each: int) -> list[object]:
    correct, seconds, heaps, pythons = 0, 0.0, [], []
    for right, nanos, heap, pid in java("threads", MODEL, count, calls_each):
        correct += int(right)
        seconds += int(nanos) / 1e9
        heaps.append(f"{int(heap) / 2**20:.1f}")
        kilobytes = subprocess.check_output(["ps", "-o", "rss=", "-p", pid])
        pythons.append(f"{int(kilobytes) / 1024:.1f}")
    calls = count * calls_each
    return [count, calls, calls - correct, calls / seconds, ", ".join(pythons), ", ".join(heaps)]


def main(soak: bool = False) -> None:
    if not soak:
        speed()
    loads = [(16, 100_000), (32, 31_250)] if soak else [(1, 32_000), (16, 2_000), (32, 1_000)]
    table(
        ["Threads", "Calls", "Wrong or failed", "Calls a second", "Python, MB", "Java heap, MB"],
        (threads(*each) for each in loads),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--soak", action="store_true", help="make 2.6 million calls from threads")
    main(parser.parse_args().soak)
