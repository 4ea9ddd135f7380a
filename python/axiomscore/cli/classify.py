import argparse
import logging
from collections import Counter

from axiomscore.axioms.parse import parse_expression
from axiomscore.cli import contexts
from axiomscore.cli.output import Iri, write_table
from axiomscore.errors import AxiomScoreError

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    contexts.add_class(parser)
    parser.add_argument("--force", action="store_true", help="answer yes or no, never unknown")
    parser.add_argument(
        "--method",
        choices=("svm", "knn", "knn-linear", "parzen", "rbf"),
        default="svm",
        help="knn votes by 1/d², knn-linear by (1 − d)² (default: %(default)s)",
    )
    parser.add_argument("--explain", action="store_true", help="show each prediction's neighbours")
    parser.add_argument(
        "--save-types", metavar="FILE", help="write the predicted members as N-Triples"
    )
    contexts.add_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from axiomscore.operations.individuals import Membership, classify, write_types

    evidence, keywords = contexts.prepare(args)
    names = evidence.names(keywords["prefixes"])
    query = parse_expression(args.cls, names)
    if args.save_types and not isinstance(query, str):
        raise AxiomScoreError("--save-types needs a named class, not an expression")
    keywords |= {name: vars(args)[name] for name in ("force", "method", "explain", "seed")}
    rows = classify(evidence.kb, args.cls, **keywords)
    if args.save_types:
        write_types(args.save_types, rows, str(query))

    def neighbours(row: Membership) -> str:
        return "; ".join(
            f"{names.shorten(name)}{f' and {twins - 1} more' * (twins > 1)} ({label} at {far:.3f})"
            for name, label, far, twins in row.neighbours
        )

    rows.sort(key=lambda row: (-row.prediction, row.source == "known"))
    width = 4 + args.explain
    cells = ((Iri(row.individual), *row[1:4], neighbours(row))[:width] for row in rows)
    write_table(args, Membership._fields[:width], cells, evidence.signature)
    count = Counter(row.prediction for row in rows if row.source == "predicted")
    log.info("Predicted: %d members, %d non-members, %d unknown", count[1], count[-1], count[0])
