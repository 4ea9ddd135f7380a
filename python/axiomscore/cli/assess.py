import argparse
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice

import axiomscore
from axiomscore.axioms.terms import Term, bracketed, render
from axiomscore.cli import options
from axiomscore.cli.output import Cell, write_table
from axiomscore.errors import AxiomScoreError
from axiomscore.files.inputs import input_name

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
    options.add_inference(parser)
    parser.add_argument(
        "--examples",
        type=int,
        default=0,
        metavar="N",
        help="name up to N counterexamples of each axiom, each with the type that makes it one",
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
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="read the files of N-Triples on this Dask cluster"
    )
    options.add_prefix(parser)
    options.add_output(parser)


def run(args: argparse.Namespace) -> None:
    from axiomscore.ontology.candidates import read_candidates
    from axiomscore.operations.assess import Assessment

    if args.axioms is None and args.save_evidence is None:
        raise AxiomScoreError("give AXIOMS to assess, or --save-evidence FILE")
    lines = read_candidates(args.axioms) if args.axioms else iter(())
    # A wrong file name should not have to wait for a dump to load.
    lines = chain(list(islice(lines, 1)), lines)
    evidence = axiomscore.read_evidence(
        options.ontology_from(args),
        args.data,
        inference=args.inference and bool(args.axioms),
        scheduler=args.scheduler,
    )
    if args.save_evidence:
        evidence.save(args.save_evidence)
    name = evidence.names().display if options.for_people(args) else bracketed
    how = {"examples": args.examples, "disjoint_support": args.disjoint_support}

    def rows() -> Iterator[Sequence[Cell]]:
        while batch := list(islice(lines, _BATCH)):
            numbers, texts = zip(*batch, strict=True)
            try:
                found = axiomscore.assess(
                    evidence.kb, texts, data=evidence, prefixes=dict(args.prefix), **how
                )
            except AxiomScoreError as error:
                if error.file is None and error.line:
                    raise error.at(input_name(args.axioms), numbers[error.line - 1]) from None
                raise
            for row in found:
                yield *row[:-2], *[_spelled(row.examples, name)][: args.examples], row.logic

    if args.axioms:
        columns = [each for each in Assessment._fields if args.examples or each != "examples"]
        write_table(args, columns, rows(), evidence.signature)


def _spelled(examples: Sequence[tuple[str, Term, str | None]], name: Callable[[str], str]) -> str:
    def other(to: str) -> str:
        return to if to.startswith('"') else name(to)

    return "; ".join(
        f"{name(x)} {render(term, name)} {other(to)}" if to else f"{name(x)} a {render(term, name)}"
        for x, term, to in examples
    )
