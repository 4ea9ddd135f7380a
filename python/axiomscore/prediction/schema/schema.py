"""An ontology as the learners see it: the nodes of its hierarchy, and their words."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from hashlib import blake2s
from itertools import combinations

import numpy as np
from scipy.sparse import triu

from axiomscore.arrays import Floats, Ids, Mask, Sparse, incidence
from axiomscore.axioms.decisions import DecisionsInput
from axiomscore.axioms.kinds import CLASS_KINDS, Kind
from axiomscore.axioms.terms import Expression, Op
from axiomscore.axioms.vocabulary import namespace_of
from axiomscore.errors import AxiomScoreError
from axiomscore.ontology.decided import Decided
from axiomscore.ontology.ontology import Ontology
from axiomscore.ontology.read import collector_paused
from axiomscore.prediction.schema.analogies import Analogies
from axiomscore.prediction.schema.texts import Lexicon, entry_of
from axiomscore.prediction.schema.vectors import TextModel

_MOST_NAMESAKES = 20


class TooLittle(AxiomScoreError):
    """The schema has too few axioms of a type to learn from."""


class Schema:
    """An ontology with the accepted axioms added. Equivalent classes are one node."""

    def __init__(
        self,
        kb: Ontology,
        decisions: DecisionsInput = None,
        text_model: TextModel | None = None,
    ) -> None:
        self.text_model = text_model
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
        self.live: Mask = ~(obsolete | kb.logic.unsatisfiable)[self.representative]
        """Per node: it may appear in a suggestion."""
        self.live[0] = False
        links = np.column_stack(kb.hierarchy.node_parents.nonzero()).astype(np.int64)
        self.edges: Ids = links[links[:, 1] > 0]
        """(child, parent) nodes, without owl:Thing."""

    def rejected(self, kind: Kind, left: Ids, right: Ids) -> Mask:
        """Per pair of nodes: whether the curator has ruled it out."""
        return self.decided.rules_out(kind, self.representative[left], self.representative[right])

    def opposed(self, left: Ids, right: Ids) -> Mask:
        labels = self.lexicon.classes.label
        return self.lexicon.opposed(labels[left], labels[right])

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
    def lexicon(self) -> Lexicon:
        classes, members = self.kb.classes, [[each] for each in self.representative.tolist()]
        for term in np.flatnonzero(self.representative[self.node] != np.arange(len(self.node))):
            members[self.node[term]].append(term)
        with collector_paused():
            entries = [entry_of(classes, [classes.iris[x] for x in terms]) for terms in members]
            return Lexicon(entries, self.live, self.text_model)

    @cached_property
    def analogies(self) -> Analogies:
        return Analogies(self.lexicon, self.kb.hierarchy, self.live)

    @cached_property
    def namesakes(self) -> Sparse:
        """Node × node, symmetric: they share a name, but for case, punctuation and plurals."""
        texts, groups = self.lexicon.classes, defaultdict(list)
        for node in np.flatnonzero(self.live).tolist():
            if name := self.lexicon.spellings[node]:
                groups[name].append(node)
        pairs = [
            pair for each in groups.values() for pair in combinations(each[:_MOST_NAMESAKES], 2)
        ]
        one, other = np.array(pairs, dtype=np.int64).reshape(-1, 2).T
        same = incidence(one, other, (self.size, self.size))
        same += texts.mentions["is name"].multiply(self.live[:, None]) > 0
        found = triu(same + same.T, 1)
        return (found + found.T).tocsr()

    @cached_property
    def restrictions(self) -> tuple[Sparse, Sparse]:
        """Node × each `p some D` that it is stated to be; and node × the node of each such D."""
        ids, columns, found = self.kb.classes.ids, dict[object, int](), []
        for each in self.kb.logical_axioms:
            if each.kind in (Kind.SUBCLASS, Kind.EQUIVALENT) and not each.is_atomic:
                left, right = each.operands[:2]
                parts = (
                    right.args if isinstance(right, Expression) and right.op is Op.AND else [right]
                )
                for part in parts if left in ids else ():
                    if isinstance(part, Expression) and part.op is Op.SOME and part.args[1] in ids:
                        column = columns.setdefault(part, len(columns))
                        found.append((ids[str(left)], ids[str(part.args[1])], column))
        terms, fillers, kinds = np.array(found, dtype=np.int64).reshape(-1, 3).T
        return (
            incidence(self.node[terms], kinds, (self.size, len(columns) + 1)),
            incidence(self.node[terms], self.node[fillers], (self.size, self.size)),
        )

    @cached_property
    def lots(self) -> Floats:
        """A number from 0 to 1 for each node. It follows from the IRI, so no edit redraws it."""
        iris = (self.kb.classes.iris[term].encode() for term in self.representative)
        digests = b"".join(blake2s(iri, digest_size=4).digest() for iri in iris)
        lots: Floats = np.frombuffer(digests, "<u4") / 2**32
        return lots

    @cached_property
    def namespace(self) -> Ids:
        """A number for each node's namespace, or its OBO prefix."""
        iris = (self.kb.classes.iris[term] for term in self.representative)
        numbers: Ids = np.unique([*map(namespace_of, iris)], return_inverse=True)[1]
        return numbers
