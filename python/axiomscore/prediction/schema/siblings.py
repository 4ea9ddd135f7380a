"""Learning missing disjointness between siblings from the declared axioms."""

from functools import cached_property

import numpy as np

from axiomscore.arrays import Floats, Ids, Mask, row
from axiomscore.axioms.kinds import Kind
from axiomscore.prediction.schema.matrices import lengths
from axiomscore.prediction.schema.schema import Schema, TooLittle

FEATURES = (
    *(
        f"{pairs} pairs {among}"
        for pairs in ("disjoint", "overlapping")
        for among in ("in the group", "of the class with fewer", "of the class with more")
    ),
    *("alike labels", "opposed labels", "defined", "several parents", "other namespace"),
)
MAX_GROUP = 300
MIN_DECLARED = 3
_UNDECLARED = 0.04
"""Undeclared does not mean false, but where little is declared it should lower our confidence."""
_ANSWER = 3.0


class Siblings:
    """Every pair of nodes with a parent in common, once for each such parent."""

    def __init__(self, schema: Schema, max_group: int = MAX_GROUP) -> None:
        self.schema = schema
        logic, children = schema.kb.logic, schema.children
        found = [np.empty((0, 3), dtype=np.int64)]
        for parent in np.flatnonzero(lengths(children) > 1).tolist():
            group = row(children, parent)
            group = group[schema.live[group]]
            if len(group) <= max_group:
                one, other = np.triu_indices(len(group), 1)
                found.append(np.column_stack([group[one], group[other], np.full_like(one, parent)]))
        pairs = np.concatenate(found)
        # Nodes are numbered parents first, so only the right one can lie under the left.
        pairs = pairs[~logic.hierarchy.below(*schema.representative[pairs[:, 1::-1].T])]
        self.left, self.right, self.parent = pairs.T
        terms = schema.representative[self.left], schema.representative[self.right]
        self.disjoint = logic.disjoint(*terms)
        self.overlap = logic.share_descendant(*terms)
        defined = np.isin(np.arange(schema.size), schema.node[list(schema.kb.defined)])
        self.defined: Mask = defined[self.left] | defined[self.right]
        self.rejected = schema.rejected(Kind.DISJOINT, self.left, self.right)
        self.open: Mask = ~(self.disjoint | self.overlap | self.rejected)

    @staticmethod
    def to_learn_from(schema: Schema) -> "Siblings":
        if not len(schema.kb.axioms(Kind.DISJOINT)):
            raise TooLittle("no declared disjointness to learn from")
        return Siblings(schema)

    def chances(self, yes: Mask | bool = False, no: Mask | bool = False) -> Floats:
        """How likely each pair is disjoint, given these further answers. 0 if it cannot be."""
        positive, negative = self.disjoint | yes, self.overlap | self.rejected | no
        if positive.sum() < MIN_DECLARED:
            raise TooLittle(
                f"too little to learn disjointness from ({positive.sum()} disjoint pairs of "
                f"siblings; it takes {MIN_DECLARED})"
            )
        from sklearn.linear_model import LogisticRegression  # a second to import

        against = self._shares(negative)
        features = np.column_stack([self._shares(positive), against, self._traits])
        # Each pair again as if its group had no declaration, which is how most are missed.
        bare = np.column_stack([np.zeros_like(against), against, self._traits])
        # A group's pairs are decided together, so a large group is not that much more evidence.
        weights = np.bincount(self.parent)[self.parent] ** -0.75
        weights *= np.where(positive | negative, 1, _UNDECLARED)
        weights[self.rejected | yes | no] *= _ANSWER
        again = features[:, 0] > 0
        average = features.mean(axis=0)
        model = LogisticRegression(C=0.5).fit(
            np.vstack([features, bare[again], average, average]),
            np.concatenate([positive, positive[again], [False, True]]),
            sample_weight=np.concatenate([weights, weights[again], [0.25, 0.25]]),
        )
        chances: Floats = model.predict_proba(features)[:, 1] * ~negative
        # What meets a definition is known only to a reasoner, so such a pair is never likely.
        return np.where(self.defined, chances / 2, chances)

    @cached_property
    def tally(self) -> tuple[Ids, Ids]:
        """By parent: how many pairs of its children are disjoint already, and of how many."""
        return np.bincount(self.parent, self.disjoint).astype(int), np.bincount(self.parent)

    def likeliest(self, chances: Floats) -> Ids:
        """The open pairs, best first. A pair with several parents in common comes once."""
        order = np.argsort(-chances, kind="stable")
        order = order[self.open[order]]
        keys = self.left[order] * self.schema.size + self.right[order]
        return order[np.sort(np.unique(keys, return_index=True)[1])]

    def _shares(self, marked: Mask) -> Floats:
        """Pair × 3: how many other pairs are marked in its group, and among each class's own."""
        sides, size = self._sides, len(marked)
        of_group = (np.bincount(self.parent, marked)[self.parent] - marked) / self.tally[1][
            self.parent
        ]
        counts = np.bincount(sides, np.tile(marked, 2))[sides].reshape(2, size) - marked
        of_class = counts / np.bincount(sides)[sides].reshape(2, size)
        shares: Floats = np.column_stack([of_group, of_class.min(axis=0), of_class.max(axis=0)])
        return 2 * np.sqrt(shares)

    @cached_property
    def _sides(self) -> Ids:
        """A number for each (parent, child): the left ones, then the right ones."""
        keys = np.tile(self.parent, 2) * self.schema.size + np.append(self.left, self.right)
        sides: Ids = np.unique(keys, return_inverse=True)[1]
        return sides

    @cached_property
    def _traits(self) -> Floats:
        schema, words = self.schema, self.schema.words
        left, right = self.left, self.right
        mixed = lengths(schema.kb.hierarchy.node_parents) > 1
        return np.column_stack(
            [
                words.label_vectors[left].multiply(words.label_vectors[right]).sum(axis=1),
                words.opposed(left, right),
                self.defined,
                mixed[left] | mixed[right],
                schema.namespace[left] != schema.namespace[right],
            ]
        )
