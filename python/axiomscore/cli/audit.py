import argparse

from axiomscore.cli import findings
from axiomscore.cli.messages import tell

COLUMNS = ["axiom", "counterexamples", "support", "standing", "reason", "violators", "label"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    findings.add_arguments(parser, ("violated", "unsatisfiable"))


def run(args: argparse.Namespace) -> int:
    reviewer = findings.reviewer_from(args)
    found = reviewer.audit()
    findings.write_report(args, "Audit of", reviewer, found)
    findings.write_findings(args, COLUMNS, found, reviewer)
    tell(*found.notes, *["No findings."] * (not found))
    return findings.status(args, found)
