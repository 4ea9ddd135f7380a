"""The change to the ontology that mends a fault, and what it makes needless."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from axiomscore.arrays import Ids, incidence
from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.terms import Axiom, renamed
from axiomscore.axioms.vocabulary import Signature
from axiomscore.curation.finding import Finding, Suspect
from axiomscore.ontology.hierarchy import Hierarchy
from axiomscore.ontology.ontology import Ontology

_NAMED = 6


def replacing(kb: Ontology, axioms: Sequence[Axiom], names: Mapping[str, str]) -> dict[str, Any]:
    """The fields of a finding whose axioms should name other terms."""
    new = [renamed(each, names).ordered() for each in axioms]
    return {"remove": tuple(axioms), "add": tuple(x for x in new if not _follows(kb, x))}


def _follows(kb: Ontology, axiom: Axiom) -> bool:
    ids = kb.signature.ids(axiom)
    if ids is None or axiom.kind not in (Kind.SUBCLASS, Kind.SUBPROPERTY):
        return False
    return bool(kb.logic_of(axiom.kind.sorts[0]).hierarchy.below(*np.array(ids)[:, None])[0])


def detours(hierarchy: Hierarchy, edges: Ids) -> dict[tuple[int, int], int]:
    """Each edge that another edge of the same child leads round, with that other parent."""
    child, parent = edges[edges[:, 1] > 0].T
    by_child = incidence(np.arange(len(child)), child, (len(child), hierarchy.size))
    far, near = (by_child @ by_child.T).nonzero()
    node = hierarchy.node
    kept = hierarchy.below(parent[near], parent[far])
    kept &= (node[parent[near]] != node[parent[far]]) & (node[parent[near]] != node[child[far]])
    rows = np.column_stack([child[far], parent[far], parent[near]])[kept]
    return {(a, b): via for a, b, via in sorted(rows.tolist())}


def made_redundant(kb: Ontology, added: Iterable[Axiom]) -> list[Axiom]:
    """The stated parents that these additions would lead round."""
    found, rows = [], [(each.kind, kb.signature.ids(each)) for each in added]
    for kind, stated in kb.stated.items():
        if new := [ids for own, ids in rows if own is kind and ids]:
            before, terms = kb.logic_of(kind.sorts[0]).hierarchy, kb.signature.of(kind.sorts[0])
            after = Hierarchy(before.size, np.vstack([before.edges, new]))
            edges = np.vstack([stated[terms.usable[stated].all(axis=1)], new])
            needless = detours(after, edges).keys() - detours(before, stated).keys() - {*new}
            found += [kb.signature.axiom(kind, *ids) for ids in sorted(needless)]
    return found


def in_words(signature: Signature, finding: Finding) -> str:
    """A finding's change, or nothing if it has none."""
    parts = [
        f"{verb} {listing(map(signature.labelled, axioms))}"
        for verb, axioms in (("remove", finding.remove), ("add", finding.add))
        if axioms
    ]
    return "; ".join(parts)


def suspicion(signature: Signature, suspect: Suspect) -> str:
    return f"{listing(map(signature.labelled, suspect.statements))}; {suspect.reason}"


def listing(names: Iterable[str], joiner: str = "and") -> str:
    *first, last = shown = list(names)
    if len(shown) > _NAMED:
        first, last = shown[: _NAMED - 1], f"{len(shown) - _NAMED + 1:,} more"
    return f"{', '.join(first)} {joiner} {last}" if first else last
