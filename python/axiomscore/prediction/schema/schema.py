"""An ontology as the learners see it: the nodes of its hierarchy, and their words."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from axiomscore.arrays import Ids, Mask, Sparse
from axiomscore.axioms.decisions import DecisionsInput
from axiomscore.axioms.kinds import CLASS_KINDS, Kind
from axiomscore.axioms.vocabulary import local_name
from axiomscore.errors import AxiomScoreError
from axiomscore.ontology.decided import Decided
from axiomscore.ontology.ontology import Ontology
from axiomscore.prediction.schema.words import Words


class TooLittle(AxiomScoreError):
    """The schema has too few axioms of a type to learn from."""


class Schema:
    """An ontology with the accepted axioms added. Equivalent classes are one node."""

    def __init__(self, kb: Ontology, decisions: DecisionsInput = None) -> None:
        self.decided = Decided(kb, decisions)
        accepted = {
            kind: np.unique(np.vstack([kb.axioms(kind), pairs]), axis=0)
            for kind in CLASS_KINDS
            if len(pairs := self.decided.accepted(kind))
        }
        self.kb = kb = replace(kb, asserted={**kb.asserted, **accepted}) if accepted else kb
        self.node = kb.hierarchy.node
        self.size = kb.hierarchy.nodes
        uses = np.bincount(kb.axioms(Kind.SUBCLASS).ravel(), minlength=len(self.node))
        obsolete = ~kb.classes.usable
        order = np.lexsort((-uses, obsolete & (np.arange(len(uses)) > 0), self.node))
        self.representative: Ids = order[np.diff(self.node[order], prepend=-1) > 0]
        """The class that stands for each node: the one most used in subclass axioms."""
        self.in_order: Ids = np.argsort(self.representative)
        self.place: Ids = np.argsort(self.in_order)
        """Each node's rank by IRI."""
        self.live: Mask = ~(obsolete | kb.logic.unsatisfiable)[self.representative]
        """Per node: it may appear in a suggestion."""
        self.live[0] = False
        links = np.column_stack(kb.hierarchy.node_parents.nonzero()).astype(np.int64)
        self.edges: Ids = links[links[:, 1] > 0]
        """(child, parent) nodes, without owl:Thing."""

    def rejected(self, kind: Kind, left: Ids, right: Ids) -> Mask:
        """Per pair of nodes: whether the curator has ruled it out."""
        return self.decided.rules_out(kind, self.representative[left], self.representative[right])

    def terms_for(self, classes: Ids) -> Ids:
        """The class to name for each node: one of these, where there is one."""
        terms = self.representative.copy()
        others = classes[~np.isin(terms[self.node[classes]], classes)]
        terms[self.node[others]] = others
        return terms

    def name(self, node: int) -> str:
        return self.kb.classes.label(self.kb.classes.iris[self.representative[node]])

    @cached_property
    def children(self) -> Sparse:
        return self.kb.hierarchy.node_parents.T.tocsr()

    @cached_property
    def words(self) -> Words:
        return Words(self.kb.classes, self.node, self.representative)

    @cached_property
    def namespace(self) -> Ids:
        """A number for each node's namespace, or its OBO prefix."""
        iris = (self.kb.classes.iris[term] for term in self.representative)
        stems = [iri.rstrip("0123456789") if iri[-1].isdigit() else _stem(iri) for iri in iris]
        numbers: Ids = np.unique(stems, return_inverse=True)[1]
        return numbers


def _stem(iri: str) -> str:
    return iri.removesuffix(local_name(iri))
