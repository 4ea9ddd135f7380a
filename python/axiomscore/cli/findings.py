"""What `suggest` and `audit` share."""

import argparse
import logging
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import axiomscore
from axiomscore.axioms.vocabulary import local_name
from axiomscore.cli import options
from axiomscore.cli.output import Cell, format_of, write_table
from axiomscore.curation.finding import Finding, Findings, Standing
from axiomscore.rows import plain

log = logging.getLogger(__name__)

FOUND = 1
_GROUPS_SHOWN = 4


def add_arguments(parser: argparse.ArgumentParser, standings: Sequence[str]) -> None:
    options.add_ontology(parser)
    options.add_data(parser)
    parser.add_argument("--decisions", metavar="FILE", help="leave out the findings decided here")
    options.add_base_iri(parser)
    parser.add_argument("--since", metavar="OLD", help="report only what is new since this version")
    options.add_reasoner(parser)
    failing = f"exit with 1 on any finding, or on one that is {' or '.join(standings)}"
    options.add_repeated(parser, "--fail-on", "any|STANDING", failing, choices=("any", *standings))
    named = "how many individuals to name in each group of violators (default: %(default)s)"
    parser.add_argument("--examples", type=int, default=20, metavar="N", help=named)
    parser.add_argument("--report", metavar="FILE.html", help="also write a page for a browser")
    options.add_output(parser)


def reviewer_from(args: argparse.Namespace, **more: Any) -> "axiomscore.Reviewer":
    if args.decisions and not Path(args.decisions).exists():
        log.warning("%s does not exist yet", args.decisions)
    same = {
        name: vars(args)[name]
        for name in ("data", "decisions", "reasoner", "reasoner_timeout", "examples")
    }
    kb, old = options.ontology_from(args), args.since and options.ontology_from(args, args.since)
    return axiomscore.Reviewer(kb, base_iris=args.base_iri, since=old or None, **same, **more)


def write_report(
    args: argparse.Namespace, title: str, reviewer: "axiomscore.Reviewer", findings: Findings
) -> None:
    if args.report:
        from axiomscore.curation.output.report import write_report

        heading = f"{title} {Path(args.ontology).name}"
        write_report(args.report, heading, findings, reviewer.pipeline.context.evidence)


def write_findings(
    args: argparse.Namespace,
    columns: list[str],
    findings: Iterable[Finding],
    reviewer: "axiomscore.Reviewer",
) -> None:
    """A terminal gets the columns up to the reason, and the violators in rows of their own."""
    from axiomscore.curation.violators import for_instance

    rows: list[list[Cell]] = []
    if for_people := options.for_people(args):
        columns = ["confidence"] * ("confidence" in columns) + columns[
            : columns.index("reason") + 1
        ]
    for each in findings:
        lists = {"violators": plain(each.violators), "causes": plain(each.causes)}
        if format_of(args) != "json":
            lists = {"violators": _in_words(each), "causes": " | ".join(lists["causes"])}
        rows.append([lists.get(name, getattr(each, name)) for name in columns])
        for cause in each.causes if for_people and (each.is_root or each.violators) else ():
            rows.append(
                [*[None] * (len(columns) - 1), f"  from {reviewer.kb.signature.labelled(cause)}"]
            )
        # The reason has named the largest group.
        for group in each.violators[1:_GROUPS_SHOWN] if for_people else ():
            rows.append([*[None] * (len(columns) - 1), f"  also {for_instance(group)}"])
    write_table(args, columns, rows, reviewer.kb.signature)


def _in_words(finding: Finding) -> str:
    """Each group: its size, its asserted types, its chain and the individuals that are named."""
    return " | ".join(
        f"{total} typed {' + '.join(map(local_name, types)) or 'nothing'} ({chain}): "
        + " ".join(names)
        for types, total, names, chain in finding.violators
    )


def status(args: argparse.Namespace, findings: Iterable[Finding]) -> int:
    """What is unchecked is no finding, so `any` does not cover it."""
    found: set[str] = {each.standing for each in findings}
    found |= {"any"} if found - {Standing.UNCHECKED} else set()
    return FOUND if found.intersection(args.fail_on) else 0
