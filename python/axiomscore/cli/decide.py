import argparse
from pathlib import Path

from axiomscore.axioms.decisions import Topic
from axiomscore.axioms.names import Names
from axiomscore.axioms.parse import parse_stated
from axiomscore.cli import options
from axiomscore.cli.messages import tell
from axiomscore.errors import AxiomScoreError
from axiomscore.files.outputs import Content

VERDICTS = {
    "accept": "accept the finding about this axiom: a suggestion, or a fault with what mends it",
    "reject": "reject it",
    "reject-branch": "reject it, and the same type of axiom between any terms under its two",
    "remove": "take this stated axiom out; a parent accepted with it takes its place",
    "forget": "take back the decision on it",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_ontology(parser)
    parser.add_argument("--decisions", required=True, metavar="FILE", help="made if it is absent")
    for verdict, summary in VERDICTS.items():
        options.add_repeated(parser, f"--{verdict}", "AXIOM", summary, dest=verdict)
    parser.add_argument(
        "--accept-from",
        metavar="FILE",
        help="accept each axiom in a list, such as what you kept of suggest's output; - is stdin",
    )
    options.add_repeated(parser, "--merge", "FILE", "take in the decisions that a report has saved")
    parser.add_argument("--note", default="", help="why (default: the axiom with labels)")
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="write all accepted suggestions as an OWL module (.owl, .rdf, .ttl) "
        "or a ROBOT template (.tsv, .csv), or all accepted changes as KGCL (.kgcl)",
    )
    parser.add_argument("--iri", help="the module's IRI (default: under the ontology's)")
    parser.add_argument("--force", action="store_true", help="accept even what is unsafe")
    options.add_data(parser)
    options.add_reasoner(parser)
    options.add_prefix(parser)
    parser.set_defaults(writes=Content.ONTOLOGY)


def run(args: argparse.Namespace) -> None:
    from axiomscore.curation.output.accepted import check_target
    from axiomscore.ontology.candidates import read_candidates
    from axiomscore.operations.decisions import (
        decidable,
        decide_all,
        decisions_to_merge,
        with_data,
        write_accepted,
    )
    from axiomscore.operations.reviewer import Options

    if not (
        args.output
        or args.accept_from
        or args.merge
        or any(vars(args)[verdict] for verdict in VERDICTS)
    ):
        raise AxiomScoreError("nothing to do: give --accept, --reject, --merge or -o; see --help")
    # All that can be refused is refused before anything is written.
    if args.output:
        check_target(Path(args.output))
    how = Options(data=args.data, reasoner=args.reasoner, reasoner_timeout=args.reasoner_timeout)
    kb, prefixes = with_data(options.ontology_from(args), how), dict(args.prefix)
    axioms = {v: decidable(kb, vars(args)[v], prefixes, forgetting=v == "forget") for v in VERDICTS}
    display = (names := Names(kb.signature, prefixes)).display
    for line, text in read_candidates(args.accept_from) if args.accept_from else ():
        try:
            axioms["accept"] += decidable(kb, parse_stated(text, names), None, forgetting=False)
        except AxiomScoreError as error:
            raise error.at(args.accept_from, line) from None
    merged = [each for path in args.merge for each in decisions_to_merge(kb, path)]
    verdicts = {None if v == "forget" else v: chosen for v, chosen in axioms.items() if chosen}
    new = (
        decide_all(kb, args.decisions, verdicts, args.note, args.force, how, (), merged)
        if verdicts or args.merge
        else []
    )
    del axioms["remove"]
    tell(*(f"{v}: {axiom.render(display)}" for v, chosen in axioms.items() for axiom in chosen))
    changes = (x for x in new[len(merged) :] if x.topic in (Topic.REMOVE, Topic.ADD))
    tell(*(f"to {each.topic}: {each.axiom.render(display)}" for each in changes))
    if args.merge:
        tell(f"Decisions merged: {len(merged):,}.")
    if args.output:
        count = write_accepted(kb, args.decisions, Path(args.output), args.iri)
        tell(f"Accepted axioms written to {args.output}: {count:,}.")
