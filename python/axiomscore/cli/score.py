import argparse
import logging
from collections.abc import Callable
from functools import partial
from typing import Any

import axiomscore
from axiomscore.axioms.batch import Batch
from axiomscore.axioms.kinds import PAIR_KINDS, Source
from axiomscore.axioms.terms import Axiom
from axiomscore.cli import options
from axiomscore.cli.messages import tell
from axiomscore.cli.output import Batches, write_batches
from axiomscore.files.inputs import input_name
from axiomscore.prediction.scores import Scores

log = logging.getLogger(__name__)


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
    from axiomscore.ontology.candidates import candidate_batches

    model = axiomscore.load(args.model, prefixes=dict(args.prefix))
    score: Callable[[Batch], Scores] = model.predict_batch
    lines = candidate_batches(args.axioms, PAIR_KINDS)
    if args.data or args.ontology:
        from axiomscore.ontology.ontology import Reading
        from axiomscore.operations.score import own_files, score_batch, scorer_for

        latest = options.ontology_from(args) if args.ontology else None
        reading = Reading(args.fetch_imports, args.skip_bad_lines)
        score = partial(score_batch, scorer_for(model, args.data, args.inference, reading, latest))
        own = args.data and model.manifest["ontology"].get("individuals")
        if own and not own_files(model, args.data):
            tell(
                "Exact scores count the individuals in --data alone. A model holds none, so the "
                f"{own} in the ontology's own file count only if that is given as --data too."
            )

    def batches() -> Batches:
        for numbers, texts in lines:
            result = score(batch := model.reader.read(texts))
            axioms: list[Any] = batch.axioms() if options.for_people(args) else batch.texts()
            for row, error in sorted(result.errors.items()):
                placed = error.at(input_name(args.axioms), numbers[row])
                if not args.keep_going:
                    raise placed
                log.warning("%s", placed)
                axioms[row] = axioms[row] or texts[row]
            columns = [axioms, result.score, result.low, result.high, *result.words()]
            if args.explain:
                predicted = zip(axioms, result.source == Source.PREDICTED, strict=True)
                columns.append([_explanation(model, x) if yes else "" for x, yes in predicted])
            yield columns

    titles = [*Scores.fields, *["explanation"] * args.explain]
    write_batches(args, titles, batches(), model.signature)


def _explanation(model: "axiomscore.Model", axiom: Axiom | str) -> str:
    return "; ".join(
        f"{precedent.axiom.render(model.reader.names.display)} scored {precedent.score:.2f}"
        for precedent in model.explain(axiom)
    )
