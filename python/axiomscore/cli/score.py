import argparse
import logging
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

import axiomscore
from axiomscore.axioms.batch import Batch
from axiomscore.axioms.kinds import PAIR_KINDS, Source
from axiomscore.axioms.terms import Axiom
from axiomscore.cli import options
from axiomscore.cli.messages import tell
from axiomscore.cli.output import write_table
from axiomscore.files.inputs import input_name
from axiomscore.prediction.scores import Scores

log = logging.getLogger(__name__)

_BATCH = 8192


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a file that `train` wrote")
    parser.add_argument(
        "axioms", metavar="AXIOMS", help="one axiom a line, a CSV or an ontology; - is stdin"
    )
    options.add_data(parser)
    later = "a later version of the model's ontology, to score its new classes too"
    parser.add_argument("--ontology", metavar="FILE", help=later)
    options.add_ontology_options(parser)
    options.add_inference(parser)
    parser.add_argument(
        "--keep-going", action="store_true", help="leave a row empty if it cannot be scored"
    )
    parser.add_argument(
        "--explain", action="store_true", help="show the training axioms behind each prediction"
    )
    options.add_prefix(parser)
    options.add_output(parser)


def run(args: argparse.Namespace) -> None:
    from axiomscore.ontology.candidates import read_candidates

    model = axiomscore.load(args.model, prefixes=dict(args.prefix))
    score: Callable[[Batch], Scores] = model.predict_batch
    lines = read_candidates(args.axioms, PAIR_KINDS)
    if args.data or args.ontology:
        from axiomscore.ontology.ontology import Reading
        from axiomscore.operations.score import score_batch, scorer_for

        latest = options.ontology_from(args) if args.ontology else None
        reading = Reading(args.fetch_imports, args.skip_bad_lines)
        score = partial(score_batch, scorer_for(model, args.data, args.inference, reading, latest))
        if own := args.data and model.manifest["ontology"].get("individuals"):
            tell(
                "Exact scores count the individuals in --data alone. A model holds none, so the "
                f"{own} in the ontology's own file count only if that is given as --data too."
            )

    def rows() -> Iterator[tuple[Any, ...]]:
        while chunk := list(islice(lines, _BATCH)):
            numbers, texts = zip(*chunk, strict=True)
            result = score(batch := model.reader.read(texts))
            axioms: list[Any] = batch.axioms()
            for row, error in sorted(result.errors.items()):
                placed = error.at(input_name(args.axioms), numbers[row])
                if not args.keep_going:
                    raise placed
                log.warning("%s", placed)
                axioms[row] = axioms[row] or texts[row]
            columns = [axioms, *result.figures()]
            if args.explain:
                predicted = zip(axioms, result.source == Source.PREDICTED, strict=True)
                columns.append([_explanation(model, x) if yes else "" for x, yes in predicted])
            yield from zip(*columns, strict=True)

    write_table(args, [*Scores.fields, *["explanation"] * args.explain], rows(), model.signature)


def _explanation(model: "axiomscore.Model", axiom: Axiom) -> str:
    return "; ".join(
        f"{precedent.axiom.render(model.reader.names.display)} scored {precedent.score:.2f}"
        for precedent in model.explain(axiom)
    )
