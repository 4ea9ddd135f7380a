"""What `suggest` and `audit` share."""

import argparse
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from axiomscore.axioms.vocabulary import local_name
from axiomscore.cli import options

if TYPE_CHECKING:
    from axiomscore.curation.finding import Finding, Findings
    from axiomscore.operations.findings import Reviewer

FOUND = 1
_GROUPS_SHOWN = 4


def add_arguments(parser: argparse.ArgumentParser, standings: Sequence[str]) -> None:
    options.add_ontology(parser)
    options.add_data(parser)
    parser.add_argument("--decisions", metavar="FILE", help="leave out the findings decided here")
    add_base_iri(parser)
    parser.add_argument("--since", metavar="OLD", help="report only what is new since this version")
    parser.add_argument("--reasoner", choices=("elk", "hermit"), help="also check with a reasoner")
    parser.add_argument(
        "--reasoner-timeout",
        type=float,
        default=300,
        metavar="SECONDS",
        help="the limit for each run of the reasoner (default: %(default)s)",
    )
    parser.add_argument(
        "--fail-on",
        action="append",
        default=[],
        choices=("any", *standings),
        help="exit with 1 if there is such a finding; may be repeated",
    )
    parser.add_argument(
        "--examples",
        type=int,
        default=20,
        metavar="N",
        help="how many individuals to name in each group of violators (default: %(default)s)",
    )
    parser.add_argument("--report", metavar="FILE.html", help="also write a page for a browser")
    options.add_output(parser)


def add_base_iri(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--base-iri",
        action="append",
        metavar="IRI",
        help="keep to terms that begin so; may be repeated, and '' covers all "
        "(default: the ontology's own namespace)",
    )


def reviewer_from(args: argparse.Namespace) -> "Reviewer":
    from axiomscore.operations.findings import Reviewer

    if args.decisions and not Path(args.decisions).exists():
        print(f"warning: {args.decisions} does not exist yet", file=sys.stderr)
    kb, old = options.ontology_from(args), None
    if args.since:
        old = options.ontology_from(argparse.Namespace(**vars(args) | {"ontology": args.since}))
    return Reviewer(
        kb,
        data=args.data,
        model=vars(args).get("model"),
        decisions=args.decisions,
        base_iris=args.base_iri,
        reasoner=args.reasoner,
        reasoner_timeout=args.reasoner_timeout,
        prefixes=dict(vars(args).get("prefix", ())),
        seed=vars(args).get("seed", 0),
        examples=args.examples,
        since=old,
    )


def write_report(
    args: argparse.Namespace, title: str, reviewer: "Reviewer", findings: "Findings"
) -> None:
    if args.report:
        from axiomscore.curation.output.report import write_report

        heading = f"{title} {Path(args.ontology).name}"
        write_report(args.report, heading, findings, reviewer.review.evidence)


def write_findings(
    args: argparse.Namespace,
    columns: Sequence[str],
    findings: Sequence["Finding"],
    reviewer: "Reviewer",
    *,
    with_violators: bool,
) -> None:
    from axiomscore.cli.output import write_table
    from axiomscore.curation.violators import for_instance

    rows, listed = [], with_violators and not options.for_people(args)
    for each in findings:
        rows.append([getattr(each, column) for column in columns] + [_violators(each)] * listed)
        # The reason has named the largest group.
        for group in () if listed else each.violators[1:_GROUPS_SHOWN]:
            rows.append([None] * (len(columns) - 1) + [f"  also {for_instance(group)}"])
    write_table(args, [*columns, *["violators"] * listed], rows, reviewer.kb.signature)


def _violators(finding: "Finding") -> str:
    """Each group: its size, its asserted types, its chain and the individuals that are named."""
    return " | ".join(
        f"{total} typed {' + '.join(map(local_name, types)) or 'nothing'} ({chain}): "
        + " ".join(names)
        for types, total, names, chain in finding.violators
    )


def tell(lines: Iterable[str]) -> None:
    from axiomscore.cli.messages import printable

    for line in lines:
        print(printable(line), file=sys.stderr)


def status(args: argparse.Namespace, findings: Iterable["Finding"]) -> int:
    failing = any({"any", each.standing} & set(args.fail_on) for each in findings)
    return FOUND if failing else 0
