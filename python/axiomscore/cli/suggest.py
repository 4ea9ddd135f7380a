import argparse

from axiomscore.axioms.kinds import Kind
from axiomscore.cli import findings, options
from axiomscore.cli.messages import tell
from axiomscore.curation.output.groups import as_groups

COLUMNS = ("axiom", "score", "source", "support", "counterexamples", "reason")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_types(parser, Kind, "all but the disjointness of properties")
    mine = "also mine restrictions and definitions, such as C SubClassOf p some D"
    parser.add_argument("--expressions", action="store_true", help=mine)
    options.add_repeated(
        parser, "--class", "CLASS", "rank candidates for this class", dest="classes"
    )
    top = "how many, or 0 for all (default: 100, or 10 for each class named)"
    parser.add_argument("--top", type=int, metavar="N", help=top)
    blocked = "list instead the pairs that only a few individuals keep from being disjoint"
    parser.add_argument("--blocked", action="store_true", help=blocked)
    parser.add_argument("--model", help="reuse what this model has learned")
    keep = "keep the ranking of parents here, to reuse it while the ontology is unchanged"
    parser.add_argument("--cache", metavar="FOLDER", help=keep)
    standings = "suggested", "question", "blocked", "unchecked"
    failing = f"exit with 1 on any finding, or on one that is {' or '.join(standings)}"
    findings.add_arguments(parser, standings, failing)
    options.add_text_model(parser)
    options.add_inference(parser)
    options.add_prefix(parser)
    options.add_seed(parser)


def run(args: argparse.Namespace) -> int:
    same = {
        name: vars(args)[name] for name in ("model", "seed", "inference", "text_model", "cache")
    }
    reviewer = findings.reviewer_from(args, prefixes=dict(args.prefix), **same)
    found = reviewer.suggest(args.type, args.classes, args.top, args.expressions)
    findings.write_report(args, "Suggestions for", reviewer, found)
    rows = found.blocked if args.blocked else found
    shown = as_groups(rows, reviewer.kb.classes) if options.for_people(args) else rows
    columns = [*COLUMNS, *["violators"] * args.blocked, "standing", "label", "confidence"]
    columns = ["confidence", *COLUMNS] if options.for_people(args) else columns
    findings.write_findings(args, columns, shown, reviewer)
    tell(*found.notes, *["Nothing to suggest."] * (not found))
    if found.blocked and not args.blocked:
        count = f"Pairs that only a few individuals keep from being disjoint: {len(found.blocked)}."
        tell(f"{count} --blocked lists them, with the individuals to fix.")
    return findings.status(args, [*found, *found.blocked])
