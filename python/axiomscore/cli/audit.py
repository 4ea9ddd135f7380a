import argparse

from axiomscore.cli import findings

COLUMNS = ("axiom", "counterexamples", "support", "standing", "reason")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    findings.add_arguments(parser, ("violated", "unsatisfiable"))


def run(args: argparse.Namespace) -> int:
    reviewer = findings.reviewer_from(args)
    found = reviewer.audit()
    findings.write_report(args, "Audit of", reviewer, found)
    findings.write_findings(args, COLUMNS, found.ranked, reviewer, with_violators=True)
    findings.tell(found.notes if found else [*found.notes, "No findings."])
    return findings.status(args, found)
