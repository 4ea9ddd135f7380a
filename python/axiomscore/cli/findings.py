"""What `suggest` and `audit` share."""

import argparse
import logging
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import axiomscore
from axiomscore.axioms.vocabulary import Signature, local_name
from axiomscore.cli import options
from axiomscore.cli.output import Cell, format_of, write_table
from axiomscore.curation.finding import Finding, Findings, Level, Standing
from axiomscore.rows import plain

log = logging.getLogger(__name__)

FOUND = 1
_GROUPS_SHOWN = 4


def add_arguments(parser: argparse.ArgumentParser, standings: Sequence[str], failing: str) -> None:
    options.add_ontology(parser)
    options.add_data(parser)
    parser.add_argument("--decisions", metavar="FILE", help="leave out the findings decided here")
    options.add_base_iri(parser)
    parser.add_argument("--since", metavar="OLD", help="report only what is new since this version")
    options.add_reasoner(parser)
    options.add_repeated(parser, "--fail-on", "WHAT", failing, choices=("any", *standings))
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
    later: Iterable[Finding] = (),
) -> None:
    """A terminal gets the details in rows of their own, under the last column."""
    signature = reviewer.kb.signature
    for_people = options.for_people(args)

    def rows(found: Iterable[Finding]) -> Iterator[list[Cell]]:
        for each in found:
            lists = {name: plain(getattr(each, name)) for name in ("causes", "remove", "add")}
            if format_of(args) == "json":
                lists["violators"] = plain(each.violators)
            else:
                lists = {name: " | ".join(axioms) for name, axioms in lists.items()}
                lists["violators"] = _in_words(each)
            lists["suspects"] = _suspects(each, format_of(args) == "json")
            yield [lists[name] if name in lists else getattr(each, name) for name in columns]
            for line in _details(each, signature) if for_people else ():
                yield [*[None] * (len(columns) - 1), f"  {line}"]

    write_table(args, columns, rows(findings), signature, rows(later))


def _details(finding: Finding, signature: Signature) -> Iterator[str]:
    from axiomscore.curation.changes import in_words, suspicion
    from axiomscore.curation.violators import for_instance

    if (
        finding.is_root
        or finding.violators
        or finding.standing in (Standing.CYCLE, Standing.EQUIVALENT)
    ):
        yield from (f"from {signature.labelled(cause)}" for cause in finding.causes)
    for at, group in enumerate(finding.violators[:_GROUPS_SHOWN]):
        if at:  # the reason has named the largest
            yield f"also {for_instance(group)}"
        for each in () if finding.remove else group.suspects[:1]:
            yield f"likeliest wrong: {suspicion(signature, each)}"
    if change := in_words(signature, finding):
        yield f"to mend: {change}"


def _suspects(finding: Finding, as_list: bool) -> Cell:
    found = [
        *dict.fromkeys(
            str(x)
            for group in finding.violators
            for each in group.suspects
            for x in each.statements
        )
    ]
    return found if as_list else " | ".join(found)


def _in_words(finding: Finding) -> str:
    """Each group: its size, its asserted types, its chain and the individuals that are named."""
    return " | ".join(
        f"{each.total} {each.kind(local_name)} ({each.chain}): {' '.join(each.individuals)}"
        for each in finding.violators
    )


def status(args: argparse.Namespace, findings: Iterable[Finding]) -> int:
    """In an audit `any` means an error, and a level takes in those above it.

    What is unchecked is no finding, so `any` does not cover it.
    """
    found = set[str]()
    for each in findings:
        found |= {each.standing, *(x for x in Level if each.level in x.and_above)}
        if each.level in (Level.ERROR, None) and each.standing is not Standing.UNCHECKED:
            found.add("any")
    return FOUND if found.intersection(args.fail_on) else 0
