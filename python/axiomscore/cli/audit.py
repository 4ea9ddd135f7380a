import argparse
from textwrap import shorten

from axiomscore.cli import findings
from axiomscore.cli.messages import tell
from axiomscore.cli.output import format_of

COLUMNS = [
    "axiom",
    "counterexamples",
    "support",
    "standing",
    "reason",
    "violators",
    "label",
    "causes",
]
_NAMED = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    findings.add_arguments(parser, ("violated", "unsatisfiable", "unchecked"))


def run(args: argparse.Namespace) -> int:
    reviewer = findings.reviewer_from(args)
    found = reviewer.audit()
    findings.write_report(args, "Audit of", reviewer, found)
    rows = [*found, *found.unchecked]
    findings.write_findings(args, COLUMNS, rows if format_of(args) == "json" else found, reviewer)
    tell(*found.notes, *(f"Not checked: {each}." for each in found.left_out))
    if skipped := found.unchecked:
        names = "; ".join(shorten(each.label, 100) for each in skipped[:_NAMED])
        rest = f" and {len(skipped) - _NAMED:,} more, which --format json lists" * bool(
            skipped[_NAMED:]
        )
        trouble = reviewer.pipeline.context.knowledge.trouble
        tell(f"Not checked in full{f' ({trouble})' * bool(trouble)}: {names}{rest}.")
    elif len(reviewer.kb.classes) == 1:
        tell("The ontology has no class, so only its properties and individuals were checked.")
    elif not (found or found.left_out):
        tell("No findings.")
    is_partial = found.left_out and "unchecked" in args.fail_on
    return findings.FOUND if is_partial else findings.status(args, rows)
