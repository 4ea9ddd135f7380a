import argparse

from axiomscore.axioms.kinds import Kind
from axiomscore.cli import findings, options

COLUMNS = ("axiom", "score", "source", "support", "counterexamples", "reason")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--type",
        action="append",
        default=[],
        choices=list(map(str, Kind)),
        metavar="TYPE",
        help=f"one of {', '.join(Kind)}; may be repeated "
        f"(default: all but {Kind.DISJOINT_PROPERTIES})",
    )
    parser.add_argument(
        "--class",
        action="append",
        default=[],
        dest="classes",
        metavar="CLASS",
        help="rank candidates for this class; may be repeated",
    )
    parser.add_argument(
        "--top",
        type=int,
        metavar="N",
        help="how many, or 0 for all (default: 100, or 10 for each class named)",
    )
    parser.add_argument(
        "--blocked",
        action="store_true",
        help="list instead the pairs that only a few individuals keep from being disjoint",
    )
    parser.add_argument("--model", help="a model to use for classes without enough individuals")
    findings.add_arguments(parser, ("suggested", "question", "blocked"))
    options.add_prefix(parser)
    options.add_seed(parser)


def run(args: argparse.Namespace) -> int:
    from axiomscore.curation.output.groups import as_groups

    reviewer = findings.reviewer_from(args)
    found = reviewer.suggest(args.type, args.classes, args.top)
    findings.write_report(args, "Suggestions for", reviewer, found)
    shown = found.blocked if args.blocked else found.ranked
    if options.for_people(args):
        shown = as_groups(shown, reviewer.kb.classes)
    findings.write_findings(args, COLUMNS, shown, reviewer, with_violators=args.blocked)
    findings.tell(found.notes)
    if not found.ranked:
        findings.tell(["Nothing to suggest."])
    if found.blocked and not args.blocked:
        count = f"Pairs that only a few individuals keep from being disjoint: {len(found.blocked)}."
        findings.tell([f"{count} --blocked lists them, with the individuals to fix."])
    return findings.status(args, [*found.ranked, *found.blocked])
