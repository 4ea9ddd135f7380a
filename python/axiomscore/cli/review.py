import argparse
import shutil
import textwrap
from typing import TYPE_CHECKING

from axiomscore.arrays import row
from axiomscore.axioms.kinds import CLASS_KINDS, Kind
from axiomscore.axioms.names import Names
from axiomscore.cli import options
from axiomscore.cli.messages import printable, tell
from axiomscore.curation.finding import Finding

if TYPE_CHECKING:
    from axiomscore.operations.active_review import ActiveReview

PROMPT = "[y]es, [n]o, [s]kip, [u]ndo, [q]uit: "
VALUES = {"yes": True, "no": False, "skip": None}
WORDING = {
    Kind.SUBCLASS: "Is every '{}' a kind of '{}'?",
    Kind.DISJOINT: "Are '{}' and '{}' disjoint, so that nothing can be both?",
    Kind.EQUIVALENT: "Are '{}' and '{}' the same?",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_ontology(parser)
    options.add_data(parser)
    parser.add_argument(
        "--decisions", required=True, metavar="FILE", help="where answers go; made if it is absent"
    )
    options.add_types(parser, CLASS_KINDS, "all")
    options.add_base_iri(parser)
    options.add_seed(parser)


def run(args: argparse.Namespace) -> None:
    from axiomscore.operations.active_review import ActiveReview

    review = ActiveReview(
        options.ontology_from(args),
        data=args.data,
        decisions=args.decisions,
        kinds=args.type,
        base_iris=args.base_iri,
        seed=args.seed,
    )
    try:
        _converse(review)
    finally:
        values = [answer.value for answer in review.answers]
        yes, no, skipped = map(values.count, VALUES.values())
        tell(f"{yes} accepted and {no} rejected, saved in {args.decisions}; {skipped} skipped.")


def _converse(review: "ActiveReview") -> None:
    while True:
        if question := review.question():
            _show(review, question)
            reply = _reply(PROMPT, ("yes", "no", "skip", "undo", "quit"))
        else:
            print("\nNothing left to ask.")
            # The last answer can be taken back like any other.
            reply = _reply("[u]ndo, [q]uit: ", ("undo", "quit")) if review.answers else "quit"
        if reply == "quit":
            return
        if reply != "undo":
            review.answer(VALUES[reply])
        elif review.answers:
            review.undo()
        else:
            print("Nothing to undo.")


def _reply(prompt: str, choices: tuple[str, ...]) -> str:
    while True:
        try:
            typed = input(prompt).strip().lower()
        except EOFError:
            print()
            return "quit"
        for choice in choices:
            if typed in (choice, choice[0]):
                return choice


def _show(review: "ActiveReview", question: Finding) -> None:
    kb, iris = review.kb, list(map(str, question.axiom.operands))
    classes, hierarchy, names = kb.classes, kb.hierarchy, Names(kb.signature)
    wording = WORDING[question.axiom.kind].format(*map(classes.label, iris))
    lines = [(0, f"{len(review.answers) + 1}. {wording}")]
    lines.append((3, question.axiom.render(names.shorten)))
    for iri in iris:
        parents = hierarchy.representative[
            row(hierarchy.node_parents, hierarchy.node[classes.ids[iri]])
        ]
        under = ", ".join(classes.label(classes.iris[parent]) for parent in parents)
        lines.append((3, f"{classes.label(iri)} (under {under})"))
        if iri in classes.definitions:
            lines.append((6, textwrap.shorten(classes.definitions[iri], 600)))
    score = "" if question.score is None else f"{question.score:.2f} ({question.source}): "
    lines.append((3, score + question.reason))
    width = min(shutil.get_terminal_size().columns, 100)
    print()
    for indent, text in lines:
        pad = " " * indent
        wrapper = textwrap.TextWrapper(
            width, pad, pad or "   ", break_long_words=False, break_on_hyphens=False
        )
        print(wrapper.fill(printable(text)))
