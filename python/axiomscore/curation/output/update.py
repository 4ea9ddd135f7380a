"""A repair as a SPARQL Update, for the default graph and all named graphs."""

import re
from collections.abc import Iterator, Sequence

import pyoxigraph

from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.namespaces import OWL, RDF
from axiomscore.axioms.terms import Axiom, Literal, Term
from axiomscore.axioms.unscored import individuals_in
from axiomscore.curation.repair.conflicts import is_triple
from axiomscore.curation.repair.deletions import Deletion, Repair
from axiomscore.ontology.ontology import Ontology
from axiomscore.ontology.statements import is_blank

TITLE = "# A repair proposed by axiomscore"
_AT_ONCE = 500
"""Stores limit the size of one operation."""
_BY_VALUES = """DELETE { ?s ?p ?o . GRAPH ?g { ?s ?p ?o } }
WHERE {
  VALUES (?s ?p ?o) {
%s
  }
  { ?s ?p ?o } UNION { GRAPH ?g { ?s ?p ?o } }
}"""


def sparql_update(kb: Ontology, repair: Repair) -> tuple[bytes, list[Deletion]]:
    """With the deletions that no update can make, which are left to the curator."""
    patterns, rows, left = list[str](), list[str](), [*repair.left]
    for each in (*repair.axioms, *repair.facts):
        facts = [each.statement, *each.beside] if _has_blank(each.statement) else [each.statement]
        facts = [x for x in dict.fromkeys(facts) if x == each.statement or _has_blank(x)]
        if not all(_is_writable(kb, x) for x in facts):
            left.append(each)
        elif _has_blank(each.statement):
            patterns += _by_pattern(_comment(kb, each), facts)
        else:
            triples = (f"    ({x})" for x in _triples(each.statement))
            rows.append("\n".join([f"    {_comment(kb, each)}", *triples]))
    batches = (rows[at : at + _AT_ONCE] for at in range(0, len(rows), _AT_ONCE))
    # The patterns go first, while the facts that they find a blank node by are still there.
    operations = [*patterns, *(_BY_VALUES % "\n".join(each) for each in batches)]
    head = [f"{TITLE}. Read it, and strike out what you disagree with."]
    head += [f"{_comment(kb, each)}. This one is left to you." for each in left]
    return "\n".join([*head, " ;\n".join(operations), ""]).encode(errors="replace"), left


def _comment(kb: Ontology, deletion: Deletion) -> str:
    """A store reads escapes before comments, so a backslash could end one as a line break does."""
    text = f"{kb.signature.labelled(deletion.statement)}: {deletion.reason}"
    return "# " + re.sub(r"[\s\\\x00-\x1f]+", " ", text)


def _by_pattern(comment: str, facts: Sequence[Axiom]) -> Iterator[str]:
    """A blank node has no name to go by, so it is found by the facts of its clash."""
    blanks = dict.fromkeys(x for fact in facts for x in individuals_in(fact) if is_blank(x))
    tests = " && ".join(f"isBlank({_term(x)})" for x in blanks)
    gone = " . ".join(_triples(facts[0]))
    found = " ".join(" UNION ".join(f"{{ {x} }}" for x in _triples(fact)) for fact in facts)
    yield f"{comment}\nDELETE {{ {gone} }} WHERE {{ {found} FILTER ({tests}) }}"
    yield f"DELETE {{ GRAPH ?g {{ {gone} }} }} WHERE {{ GRAPH ?g {{ {found} }} FILTER ({tests}) }}"


def _has_blank(fact: Axiom) -> bool:
    return any(map(is_blank, individuals_in(fact)))


def _is_writable(kb: Ontology, axiom: Axiom) -> bool:
    if axiom.kind is Kind.DISJOINT:  # a pair in a list is no triple
        listed = (x for x in kb.logical_axioms if x.kind is axiom.kind and x.operands[2:])
        if {*axiom.operands} in kb.upkeep.listed_apart or any(
            {*axiom.operands} <= {*x.operands} for x in listed
        ):
            return False
    if not (kb.states(axiom) if axiom.kind.sorts else is_triple(axiom)):
        return False
    try:
        return bool(_triples(axiom))
    except ValueError:  # an IRI that a lenient parser let through
        return False


def _triples(axiom: Axiom) -> list[str]:
    """A symmetric statement may have been made either way round."""
    first, second, *rest = axiom.operands
    if axiom.kind == "ClassAssertion":
        found = [(second, RDF + "type", first)]
    elif rest:
        found = [(second, str(first), rest[0])]
    else:
        link = axiom.kind.rdf if axiom.kind.sorts else OWL + "sameAs"
        is_mutual = axiom.kind.symmetric or not axiom.kind.sorts
        found = [(first, link, second), (second, link, first)][: 1 + is_mutual]
    return [" ".join(map(_term, each)) for each in found]


def _term(term: Term) -> str:
    if not isinstance(term, Literal):
        return f"?{name[2:]}" if is_blank(name := str(term)) else str(pyoxigraph.NamedNode(name))
    kind = (
        {"language": term.language}
        if term.language
        else {"datatype": pyoxigraph.NamedNode(term.datatype)}
    )
    return str(pyoxigraph.Literal(term.text, **kind))
