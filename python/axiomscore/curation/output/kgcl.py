"""Accepted changes in KGCL, the change language that OAK, ROBOT's plugin and Ontobot apply."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.names import Names
from axiomscore.axioms.namespaces import OBO
from axiomscore.axioms.terms import Axiom, Expression, Op
from axiomscore.axioms.vocabulary import Signature

COMMAND = re.compile(r"(?:create edge|delete edge|move) .*")
Edge = tuple[str, str, str]


def edge_of(axiom: Axiom) -> Edge | None:
    """KGCL's edges are parents and existential restrictions. It has no other axioms."""
    match axiom:
        case Kind.SUBCLASS | Kind.SUBPROPERTY, (str(child), str(parent)):
            return child, axiom.kind.rdf, parent
        case Kind.SUBCLASS, (str(child), Expression(Op.SOME, (str(link), str(filler)))):
            return child, link, filler
    return None


def kgcl(
    signature: Signature, remove: Sequence[Axiom], add: Sequence[Axiom], needless: Sequence[Axiom]
) -> bytes:
    """An edge that is removed, and one added in its place, are a move.

    KGCL's parser takes no comments and no blank lines.
    """
    old, new, spare = ([*filter(None, map(edge_of, each))] for each in (remove, add, needless))
    name, lines = _Spelling(signature), []
    for edge in new:
        if was := next((each for each in old if each[:2] == edge[:2]), None):
            old.remove(was)
            lines.append(f"move {name.edge(was)} from {name.term(was[2])} to {name.term(edge[2])}")
        else:
            lines.append(f"create edge {name.edge(edge)}")
    lines += [f"delete edge {name.edge(edge)}" for edge in (*old, *spare)]
    return "".join(f"{line}\n" for line in lines).encode()


class _Spelling:
    def __init__(self, signature: Signature) -> None:
        self._signature, self._names = signature, Names(signature)

    def edge(self, edge: Edge) -> str:
        return " ".join(map(self.term, edge))

    def term(self, iri: str) -> str:
        """KGCL's Python parser drops an IRI whose prefix it does not know, but keeps a label."""
        if obo := re.fullmatch(rf"{OBO}([A-Za-z][A-Za-z0-9]*)_(\w+)", iri):
            return f"{obo[1]}:{obo[2]}"
        if re.match(r"\w+:", short := self._names.shorten(iri)):
            return short
        label = self._signature.label(iri)
        is_plain = self._labels[label] == 1 and re.fullmatch(
            r"[^'\x00-\x1f\x85\u2028\u2029]+", label
        )
        is_own = any(iri in self._signature.of(sort).labels for sort in Sort)
        return f"'{label}'" if is_plain and is_own else f"<{iri}>"

    @cached_property
    def _labels(self) -> Counter[str]:
        return Counter(x for sort in Sort for x in self._signature.of(sort).labels.values())
