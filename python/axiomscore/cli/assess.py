"""axiomscore assess"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING

from axiomscore.cli import options
from axiomscore.errors import AxiomScoreError

if TYPE_CHECKING:
    from axiomscore.cli.output import Cell
    from axiomscore.evidence.counterexamples import Counterexample
    from axiomscore.evidence.evidence import Evidence

_BATCH = 20_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_ontology(parser)
    parser.add_argument(
        "axioms",
        metavar="AXIOMS",
        nargs="?",
        help="a list or table of axioms, or an ontology; - is stdin; optional with --save-evidence",
    )
    options.add_data(parser)
    parser.add_argument(
        "--examples",
        type=int,
        default=0,
        metavar="N",
        help="name up to N counterexamples of each axiom, with the type that convicts each",
    )
    parser.add_argument(
        "--disjoint-support",
        choices=("smaller", "union"),
        default="smaller",
        help="a disjointness's support: its smaller class (default), or both as in RDFminer",
    )
    parser.add_argument(
        "--save-evidence", metavar="FILE", help="save what was read, to give as --data next time"
    )
    options.add_prefix(parser)
    options.add_output(parser)


def run(args: argparse.Namespace) -> None:
    from axiomscore.cli.output import write_table
    from axiomscore.ontology.candidates import read_candidates
    from axiomscore.operations.assess import Assessment, read_evidence

    if args.axioms is None and args.save_evidence is None:
        raise AxiomScoreError("give AXIOMS to assess, or --save-evidence FILE")
    lines = read_candidates(args.axioms) if args.axioms else iter(())
    # A wrong file name should not have to wait for a dump to load.
    first = list(islice(lines, 1))
    evidence = read_evidence(options.ontology_from(args), args.data)
    if args.save_evidence:
        evidence.save(args.save_evidence)
    if args.axioms:
        columns = Assessment._fields if args.examples else Assessment._fields[:-1]
        write_table(args, columns, _rows(args, evidence, chain(first, lines)), evidence.signature)


def _rows(
    args: argparse.Namespace, evidence: "Evidence", lines: Iterator[tuple[int, str]]
) -> Iterator[Sequence["Cell"]]:
    from axiomscore.axioms.terms import bracketed
    from axiomscore.operations.assess import assess_lines

    name = evidence.names().display if options.for_people(args) else bracketed
    while batch := list(islice(lines, _BATCH)):
        rows = assess_lines(
            evidence,
            batch,
            file="<stdin>" if args.axioms == "-" else args.axioms,
            examples=args.examples,
            disjoint_support=args.disjoint_support,
            prefixes=options.prefixes_from(args),
        )
        for row in rows:
            yield (*row[:-1], _spelled(row.examples, name)) if args.examples else row[:-1]


def _spelled(examples: Sequence["Counterexample"], name: Callable[[str], str]) -> str:
    from axiomscore.axioms.terms import render

    return "; ".join(
        f"{name(x.individual)} a {render(x.type, name)}"
        if x.successor is None
        else f"{name(x.individual)} {render(x.type, name)} {name(x.successor)}"
        for x in examples
    )
