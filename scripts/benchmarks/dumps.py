"""Auditing dumps against a bare parse, and how a cluster divides the reading.

Arguments: a folder with room for the dumps, then their sizes in millions of triples.
"""

import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
from measure import DATA, process_cost, table
from shapes import BASE

from axiomscore.axioms.namespaces import OWL, RDF, RDFS
from axiomscore.ontology.triples import read_triples

_DBPEDIA = DATA / "paper" / "dbpedia-2015-04.owl.gz"
_SHARD = 5_000_000
_PARSE = """
import pathlib, sys, pyoxigraph
for path in pathlib.Path(sys.argv[1]).glob("*.nt"):
    for _ in pyoxigraph.parse(path=path): pass
"""


def write(rows: pl.DataFrame, path: Path) -> None:
    rows.with_columns(dot=pl.lit(".")).write_csv(
        path, separator=" ", include_header=False, quote_style="never"
    )


def dbpedia(folder: Path, triples: int) -> Path:
    """Copies of dbpedia15k. A relation leads to the same individual of a copy chosen at random."""
    rows = [
        (str(x.subject)[:-1], str(x.predicate), str(x.object)[:-1])
        for x in read_triples(DATA / "kb" / "dbpedia15k" / "abox.nt.gz")
    ]
    one = pl.DataFrame(rows, ["s", "p", "o"], orient="row").sort("s")
    copies, step = triples // len(one) + 1, _SHARD // len(one)
    for start in range(0, copies if not (folder / "0.nt").exists() else 0, step):
        some = pl.DataFrame({"copy": range(start, min(start + step, copies))}).join(
            one, how="cross"
        )
        # Each triple shifts by its own amount, so an object keeps all its incoming relations.
        shift = np.tile(
            np.random.default_rng(1).integers(copies, size=len(one)), len(some) // len(one)
        )
        other = pl.format("{}_{}>", "o", (pl.col("copy") + shift) % copies)
        value = pl.when(pl.col("p") == f"<{RDF}type>").then(pl.col("o") + ">").otherwise(other)
        write(some.select(pl.format("{}_{}>", "s", "copy"), "p", o=value), folder / f"{start}.nt")
    return _DBPEDIA


def random_types(folder: Path, triples: int) -> Path:
    """Three types and two relations each, at random: most type sets differ, and many clash."""
    rng, count = np.random.default_rng(0), triples // 5
    ontology = folder.with_suffix(".ontology.nt")
    with ontology.open("w") as out:
        out.writelines(
            f"<{BASE}C{x}> <{RDFS}subClassOf> <{BASE}C{(x - 1) // 6}> .\n" for x in range(1, 1001)
        )
        out.writelines(
            f"<{BASE}C{x}> <{OWL}disjointWith> <{BASE}C{x - 1}> .\n" for x in range(2, 1001, 12)
        )
        out.writelines(
            f"<{BASE}p{x}> <{RDFS}domain> <{BASE}C{x % 6 + 1}> .\n" for x in range(0, 40, 4)
        )
    for start in range(0, count if not (folder / "0.nt").exists() else 0, _SHARD // 5):
        size = min(_SHARD // 5, count - start)
        types = rng.integers(1, 1001, (size, 3))
        types[:, 1] = np.minimum(types[:, 0] + rng.integers(21, size=size), 1000)
        rows = pl.DataFrame(
            {
                "s": np.repeat(start + np.arange(size), 5),
                "p": np.hstack([-np.ones_like(types), rng.integers(40, size=(size, 2))]).ravel(),
                "o": np.hstack([types, rng.integers(count, size=(size, 2))]).ravel(),
            }
        )
        typing = pl.when(pl.col("p") < 0)
        columns = {
            "s": pl.format(f"<{BASE}d/i{{}}>", "s"),
            "p": typing.then(pl.lit(f"<{RDF}type>")).otherwise(pl.format(f"<{BASE}p{{}}>", "p")),
            "o": typing.then(pl.format(f"<{BASE}C{{}}>", "o")).otherwise(
                pl.format(f"<{BASE}d/i{{}}>", "o")
            ),
        }
        write(rows.select(**columns), folder / f"{start}.nt")
    return ontology


def audits(room: Path, sizes: list[int]) -> Iterator[list[object]]:
    for shape in (dbpedia, random_types):
        for millions in sizes:
            (folder := room / f"{shape.__name__}-{millions}").mkdir(parents=True, exist_ok=True)
            ontology = shape(folder, millions * 1_000_000)
            parse, _ = process_cost([sys.executable, "-c", _PARSE, folder])
            audit = [sys.executable, "-m", "axiomscore", "audit", ontology, "--data", folder]
            wall, peak = process_cost(audit)
            yield [shape.__name__, millions, parse, wall, wall / parse, peak]


def division(folder: Path) -> Iterator[list[object]]:
    from distributed import Client, LocalCluster, get_task_stream

    import axiomscore

    kb = axiomscore.read_ontology(_DBPEDIA)
    options = {"threads_per_worker": 1, "dashboard_address": None, "memory_limit": 0}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        start, own = time.perf_counter(), time.process_time()
        with get_task_stream(client) as stream:
            address = cluster.scheduler_address
            found = axiomscore.read_evidence(kb, folder, inference=False, scheduler=address)
        found.save(saved := folder.with_suffix(".evidence"))
        yield ["all, by the clock", "", 0, time.perf_counter() - start]
        yield ["merging and saving", "the command's own process", 1, time.process_time() - own]
    spent = [
        (str(x["key"]).split("-")[0], x["worker"], y["stop"] - y["start"])
        for x in stream.data
        for y in x["startstops"]
    ]
    tasks = pl.DataFrame(spent, ["task", "worker", "seconds"], orient="row")
    yield from map(
        list, tasks.group_by("task", "worker").agg(pl.len(), pl.sum("seconds")).sort("task").rows()
    )
    yield ["megabytes saved", "", 0, saved.stat().st_size / 1e6]


if __name__ == "__main__":
    room, sizes = Path(sys.argv[1]), [*map(int, sys.argv[2:])]
    table(
        ["Data", "Millions of triples", "Parse, s", "Audit, s", "Ratio", "Peak MB"],
        audits(room, sizes),
    )
    table(["Work", "Where", "Tasks", "Seconds"], division(room / f"dbpedia-{sizes[0]}"))
