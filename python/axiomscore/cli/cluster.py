import argparse

import axiomscore
from axiomscore.axioms.terms import render
from axiomscore.cli import contexts
from axiomscore.cli.output import Iri, write_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--clusters", type=int, metavar="N", help="at most so many (default: the best of 2 to 20)"
    )
    contexts.add_arguments(parser)


def run(args: argparse.Namespace) -> None:
    evidence, keywords = contexts.prepare(args)
    clusters = axiomscore.cluster(evidence.kb, clusters=args.clusters, seed=args.seed, **keywords)
    shorten = evidence.names(keywords["prefixes"]).shorten
    marks = [
        "; ".join(f"{render(f, shorten)} ({a:.0%} vs {b:.0%})" for f, a, b in found.features)
        for found in clusters
    ]
    cells = (
        (Iri(name), index + 1, marks[index])
        for index, found in enumerate(clusters)
        for name in found.individuals
    )
    write_table(args, ("individual", "cluster", "features"), cells, evidence.signature)
