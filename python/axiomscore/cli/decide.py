import argparse

from axiomscore.cli import findings, options
from axiomscore.errors import AxiomScoreError
from axiomscore.files.outputs import Content

VERDICTS = {
    "accept": "accept the finding about this axiom",
    "reject": "reject it",
    "reject-branch": "reject it, and the same type of axiom between any terms under its two",
    "forget": "take back the decision on it",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_ontology(parser)
    parser.add_argument("--decisions", required=True, metavar="FILE", help="made if it is absent")
    for verdict, summary in VERDICTS.items():
        parser.add_argument(
            f"--{verdict}", action="append", default=[], dest=verdict, metavar="AXIOM", help=summary
        )
    parser.add_argument(
        "--accept-from",
        metavar="FILE",
        help="accept each axiom in a list, such as what you kept of suggest's output; - is stdin",
    )
    parser.add_argument("--note", default="", help="why (default: the axiom with labels)")
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="write all accepted suggestions as an OWL module (.owl, .rdf, .ttl) "
        "or a ROBOT template (.tsv, .csv)",
    )
    parser.add_argument("--iri", help="the module's IRI (default: under the ontology's)")
    options.add_prefix(parser)
    parser.set_defaults(writes=Content.ONTOLOGY)


def run(args: argparse.Namespace) -> None:
    from axiomscore.axioms.decisions import named_pairs
    from axiomscore.axioms.names import Names
    from axiomscore.axioms.parse import parse_axiom
    from axiomscore.ontology.candidates import read_candidates
    from axiomscore.operations.findings import decide, write_accepted

    if not (args.output or args.accept_from or any(vars(args)[verdict] for verdict in VERDICTS)):
        raise AxiomScoreError("nothing to do: give --accept, --reject or -o; see --help")
    kb = options.ontology_from(args)
    names = Names(kb.signature, options.prefixes_from(args))
    axioms = {
        verdict: [
            parse_axiom(text, names.allowing_unknown() if verdict == "forget" else names)
            for text in vars(args)[verdict]
        ]
        for verdict in VERDICTS
    }
    for line, text in read_candidates(args.accept_from) if args.accept_from else ():
        try:
            axioms["accept"].append(parse_axiom(text, names))
        except AxiomScoreError as error:
            raise error.at(args.accept_from, line) from None
    # Refuse a class expression before anything is written.
    axioms = {
        v: [pair for each in some for pair in named_pairs(each)] for v, some in axioms.items()
    }
    for verdict, chosen in axioms.items():
        if chosen:
            decide(kb, args.decisions, chosen, None if verdict == "forget" else verdict, args.note)
            findings.tell([f"{verdict}: {axiom.render(names.display)}" for axiom in chosen])
    if args.output:
        count = write_accepted(kb, args.decisions, args.output, iri=args.iri)
        findings.tell([f"Accepted axioms written to {args.output}: {count:,}."])
