import argparse
import logging
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from axiomscore.cli import options

if TYPE_CHECKING:
    from axiomscore.axioms.terms import Axiom
    from axiomscore.evidence.evidence import Evidence
    from axiomscore.prediction.model import Model

log = logging.getLogger(__name__)

COLUMNS = ("axiom", "score", "low", "high", "logic", "source")
_BATCH = 8192


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a file that `train` wrote")
    parser.add_argument(
        "axioms", metavar="AXIOMS", help="one axiom a line, a CSV or an ontology; - is stdin"
    )
    options.add_data(parser)
    parser.add_argument(
        "--keep-going", action="store_true", help="leave a row empty if it cannot be scored"
    )
    parser.add_argument(
        "--explain", action="store_true", help="show the training axioms behind each prediction"
    )
    options.add_prefix(parser)
    options.add_output(parser)


def run(args: argparse.Namespace) -> None:
    from axiomscore.cli.output import write_table
    from axiomscore.ontology.candidates import read_candidates
    from axiomscore.operations.score import evidence_for
    from axiomscore.prediction.model import load

    model = load(args.model, prefixes=options.prefixes_from(args))
    if args.data and (own := model.manifest["ontology"].get("individuals")):
        log.info(
            "Exact scores count the individuals in --data alone. A model holds none, so the %s "
            "in the ontology's own file count only if that is given as --data too.",
            own,
        )
    rows = result_rows(
        model,
        read_candidates(args.axioms),
        "<stdin>" if args.axioms == "-" else args.axioms,
        evidence=evidence_for(model, args.data) if args.data else None,
        keep_going=args.keep_going,
        explain=args.explain,
    )
    columns = (*COLUMNS, "explanation") if args.explain else COLUMNS
    write_table(args, columns, rows, model.signature)


def result_rows(
    model: "Model",
    candidates: Iterator[tuple[int, str]],
    file: str,
    *,
    evidence: "Evidence | None" = None,
    keep_going: bool = False,
    explain: bool = False,
) -> Iterator[tuple[Any, ...]]:
    from axiomscore.axioms.kinds import Source
    from axiomscore.ontology.entailment import Status
    from axiomscore.operations.score import score_batch

    statuses = [str(status) for status in Status]
    while chunk := list(islice(candidates, _BATCH)):
        lines, texts = zip(*chunk, strict=True)
        batch = model.reader.read(texts)
        result = score_batch(model, batch, evidence)
        axioms: list[Any] = model.reader.axioms(batch)
        logic = [statuses[code] for code in result.logic.tolist()]
        for row, error in sorted(result.errors.items()):
            placed = error.at(file, lines[row])
            if not keep_going:
                raise placed
            log.warning("%s", placed)
            axioms[row], logic[row] = axioms[row] or texts[row], ""
        figures = (column.tolist() for column in (result.score, result.low, result.high))
        columns = [axioms, *figures, logic, result.source.tolist()]
        if explain:
            predicted = zip(axioms, result.source == Source.PREDICTED, strict=True)
            columns.append([_explanation(model, axiom) if yes else "" for axiom, yes in predicted])
        yield from zip(*columns, strict=True)


def _explanation(model: "Model", axiom: "Axiom") -> str:
    return "; ".join(
        f"{precedent.axiom.render(model.names.display)} scored {precedent.score:.2f}"
        for precedent in model.explain(axiom)
    )
