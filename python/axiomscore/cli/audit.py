import argparse
from collections.abc import Iterator
from functools import cache
from textwrap import shorten
from typing import TYPE_CHECKING

from axiomscore.axioms.vocabulary import Signature
from axiomscore.cli import findings, options
from axiomscore.cli.messages import tell
from axiomscore.cli.output import format_of
from axiomscore.curation.finding import LEVELS, Finding, Level, Standing
from axiomscore.errors import AxiomScoreError

if TYPE_CHECKING:
    from axiomscore.curation.repair.deletions import Repair

COLUMNS = [
    *("axiom", "counterexamples", "support", "standing", "reason", "violators", "label", "causes"),
    *("level", "confidence", "remove", "add", "suspects"),
]
_NAMED = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    level = "list findings down to this level; only questions take long (default: %(default)s)"
    parser.add_argument("--level", choices=list(map(str, Level)), default="question", help=level)
    top = "list the N likeliest questions whatever their confidence, or all with 0"
    parser.add_argument("--top", type=int, metavar="N", help=top)
    repair = "write a few deletions that end every violation, as a SPARQL Update"
    parser.add_argument("--repair", metavar="FILE.ru", help=repair)
    failing = (
        "exit with 1 on any error; on a warning or a question, or worse; on what is unchecked; "
        "or on one standing, such as cycle"
    )
    findings.add_arguments(parser, [*map(str, (*Level, *LEVELS, Standing.UNCHECKED))], failing)
    parser.add_argument("--model", help="reuse what this model has learned, for the questions")
    options.add_text_model(parser)


def run(args: argparse.Namespace) -> int:
    level = Level(args.level)
    asked = [x for x in Level if x in args.fail_on] + [
        LEVELS[x] for x in args.fail_on if x in LEVELS
    ]
    for needed in [*asked, *[Level.QUESTION] * (args.top is not None)]:
        if needed not in level.and_above:
            raise AxiomScoreError(
                f"--level {level} lists no {needed}, which the other options ask for"
            )
    reviewer = findings.reviewer_from(args, model=args.model, text_model=args.text_model)
    sure = reviewer.audit(Level.WARNING if level is Level.QUESTION else level, args.top)
    whole = cache(lambda: reviewer.audit(level, args.top) if level is Level.QUESTION else sure)

    def later() -> Iterator[Finding]:
        yield from whole()[len(sure) :]
        yield from sure.unchecked if format_of(args) == "json" else ()

    columns = ["level", "confidence", "axiom", "reason"] if options.for_people(args) else COLUMNS
    findings.write_findings(args, columns, sure, reviewer, later())
    findings.write_report(args, "Audit of", reviewer, found := whole())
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
    if args.repair:
        tell(*_about(reviewer.repair(args.repair), args.repair, reviewer.kb.signature))
    is_partial = found.left_out and "unchecked" in args.fail_on
    return findings.FOUND if is_partial else findings.status(args, [*found, *found.unchecked])


def _about(repair: "Repair", path: str, signature: Signature) -> Iterator[str]:
    yield f"Deletions of facts written to {path}: {len(repair.facts):,}."
    if repair.axioms:
        names = "; ".join(signature.labelled(each.statement) for each in repair.axioms)
        yield f"It also deletes these axioms, which must leave the ontology too: {names}."
    if repair.left:
        yield f"Violations that it cannot end, which its top lists: {len(repair.left):,}."
