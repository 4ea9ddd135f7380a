import argparse
from pathlib import Path

import axiomscore
from axiomscore.cli import options
from axiomscore.cli.output import write_table
from axiomscore.errors import AxiomScoreError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_ontology(parser)
    table = "a table with the columns label, and optionally definition, synonyms and id"
    parser.add_argument("terms", metavar="TERMS", nargs="?", help=table)
    parser.add_argument("--label", help="one term, in place of TERMS")
    parser.add_argument("--definition", default="", help="that term's definition")
    options.add_repeated(parser, "--synonym", "TEXT", "an exact synonym of that term")
    top = "how many parents for each term, at most (default: %(default)s)"
    parser.add_argument("--top", type=int, default=5, metavar="N", help=top)
    parser.add_argument("--model", help="reuse what this model has learned")
    options.add_text_model(parser)
    template = "also write the terms, each under its best parent, as a ROBOT template"
    parser.add_argument("--template", metavar="FILE.tsv", help=template)
    options.add_output(parser)


def run(args: argparse.Namespace) -> None:
    from axiomscore.operations.new_terms import read_terms

    if (args.terms is None) == (args.label is None):
        raise AxiomScoreError("give either TERMS or --label")
    if args.terms and (args.definition or args.synonym):
        raise AxiomScoreError("--definition and --synonym go with --label")
    # A fault in the table should not have to wait for the ontology to load.
    terms = read_terms(
        Path(args.terms)
        if args.terms not in (None, "-")
        else args.terms or [(args.label, args.definition, args.synonym)]
    )
    same = {name: vars(args)[name] for name in ("top", "model", "text_model", "template")}
    found = axiomscore.place(kb := options.ontology_from(args), terms, **same)
    columns = (
        ["term", "parent_label", "confidence", "reason"]
        if options.for_people(args)
        else found.fields
    )
    write_table(
        args, columns, ([getattr(x, name) for name in columns] for x in found), kb.signature
    )
