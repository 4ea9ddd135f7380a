"""The clues that a class or a new term lies under a class: a shortlist, and features for each."""

from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, eye_array

from axiomscore.arrays import Floats, Ids, Mask, Sparse, incidence
from axiomscore.prediction.schema.matrices import (
    best_columns,
    capped,
    from_rows,
    gathered,
    greatest,
    lengths,
    max_product,
    owners,
    peaks,
    products,
    raised,
    rarity,
    refilled,
    row_dots,
    scaled,
    summed,
    transposed,
    unit,
    uses,
)
from axiomscore.prediction.schema.schema import Schema
from axiomscore.prediction.schema.texts import MENTIONS, Texts
from axiomscore.prediction.schema.vectors import normalised

SHORTLIST = 64
_NEIGHBOURS, _POINTED = 24, 1000
_FIRST = 64
"""More than all the votes for a candidate."""


def ancestors_of(parents: Sparse) -> Sparse:
    """Each class, and those up to 64 steps above it. What lies further off is no clue."""
    found = parents.astype(bool) + eye_array(parents.shape[0], dtype=bool, format="csr")
    for _ in range(6):
        found, before = found @ found, found.nnz
        if found.nnz == before:
            break
    return found.sorted_indices()


class Shortlists(NamedTuple):
    """A row for each of some classes or terms, and a column for each of its candidate parents."""

    parents: Ids
    open: Mask
    """False for padding."""
    features: Floats
    names: list[str]


class Clues:
    """Reads a schema through these edges and `present` classes, so the others leave no trace.

    `above` gives the ancestors, if they are not those by the edges. Only the `counted` classes
    add to what is known of their ancestors.
    """

    def __init__(
        self,
        schema: Schema,
        edges: Ids,
        present: Mask,
        above: Sparse | None = None,
        counted: Mask | None = None,
    ) -> None:
        self.schema, self.present = schema, present
        size, lexicon = schema.size, schema.lexicon
        label = lexicon.classes.label
        child, parent = edges.T.astype(np.int32)
        self.parents = incidence(child, parent, (size, size)).astype(np.float32)
        self.children = transposed(self.parents)
        self.parent_shares, self.child_shares = unit(self.parents, 1), unit(self.children, 1)
        self.restriction_shares = unit(schema.restrictions[0].astype(np.float32), 1)
        itself = eye_array(size, dtype=np.float32, format="csr")
        self.above = (ancestors_of(self.parents) if above is None else above).astype(np.float32)
        self.strictly_above = self.above - itself
        self.below = transposed(self.above)
        if counted is not None:
            self.below = scaled(self.below - itself, counted) + itself
        self.telling = scaled(self.strictly_above, rarity(self.above))
        """Each class's ancestors, weighted by how few classes share them."""
        self.ancestry = unit(self.telling, 1)
        self.co_parents = self.child_shares @ self.parents
        """Parent × parent: the share of the first one's children that the second has too."""
        self.inherited = capped(self.strictly_above @ label)
        per_use = 1 / (uses(label[np.flatnonzero(present)]) + 1.0)
        self.parent_by_word = _by_column(scaled(self.children @ label, per_use))
        self.ancestor_by_word = _by_column(scaled((self.below - itself) @ label, per_use))
        self.mean_child = {
            name: unit(self.children @ lexicon.vectors[name]) for name in ("phrases", "text")
        }
        self.parent_by_phrase = _by_column(self.mean_child["phrases"])
        self.mean_meaning = normalised(self.children @ lexicon.classes.meaning)
        self.child_heads = self.child_shares @ lexicon.classes.head
        implied = transposed(scaled(transposed(self.inherited) @ label, per_use))
        self.implied = refilled(implied, implied.data * (implied.data > 0.2))
        """Word × word: how often a class with the first has an ancestor with the second."""
        counts = [lengths(m) for m in (self.parents, self.children, self.above, self.below)]
        # Whether a class's children are named after it, so that one which is not is out of place.
        kept = self.parents.tocoo()
        shares = lexicon.label_shares[kept.col].multiply(label[kept.row]).sum(axis=1)
        self.namesake = np.bincount(kept.col, shares, size) / (counts[1] + 1)
        self.traits = {
            **dict(
                zip(
                    ("parents", "children", "ancestors", "descendants"),
                    map(np.log1p, counts),
                    strict=True,
                )
            ),
            "is a leaf": counts[1] == 0,
            "children's parents": np.log1p(self.child_shares @ counts[0]),
            "share of leaves": self.child_shares @ (counts[1] == 0),
            "words": np.log1p(lengths(label)),
        }

    def for_terms(self, texts: Texts, nodes: Ids | None = None) -> Shortlists:
        """By the texts alone. `nodes` says which classes they are, if they are any."""
        return _Batch(self, texts, nodes).shortlists()

    def for_absent(self, nodes: Ids, parents: Sparse) -> Shortlists:
        """By the texts of classes that are not `present`. Their `parents` are on the lists.

        Their descendants have no say, since they go wherever the class goes.
        """
        unheard = self.schema.kb.hierarchy.node_descendants[nodes]
        return _Batch(self, self.schema.lexicon.classes[nodes], nodes, unheard).shortlists(parents)

    def for_classes(self, nodes: Ids) -> Shortlists:
        """By the texts, and by the places that the classes have already."""
        return _PlacedBatch(self, self.schema.lexicon.classes[nodes], nodes).shortlists()


class _Batch:
    """The clues about some terms; every matrix has a row for each."""

    def __init__(
        self, clues: Clues, texts: Texts, nodes: Ids | None, unheard: Sparse | None = None
    ) -> None:
        self.clues, self.texts, self.lexicon = clues, texts, clues.schema.lexicon
        self.count, size = texts.label.shape[0], clues.schema.size
        self.barred = csr_array((self.count, size), dtype=np.float32)
        itself = np.full(self.count, -1) if nodes is None else nodes
        if nodes is not None:
            self.barred = capped(clues.above[nodes] + clues.below[nodes])
        if unheard is not None:
            self.barred = unheard.astype(np.float32)
        self.own, self.vectors = texts.label.astype(np.float32), self.lexicon.weighted(texts)
        self.implied = capped(self.own + self.own @ clues.implied)

        def others(found: Sparse) -> Sparse:
            found = found if unheard is None else (found - found.multiply(unheard)).tocsr()
            kept = clues.present[found.indices] & (found.indices != itself[owners(found)])
            return refilled(found, np.maximum(found.data, 0) * kept)

        searches = {by: self.vectors[by] @ self.lexicon.index[by] for by in self.searched()}
        searches["meaning"] = from_rows(*self.lexicon.nearest(texts, _NEIGHBOURS + 8), size)
        self.alike = {by: greatest(others(found), _NEIGHBOURS) for by, found in searches.items()}
        """The classes most like each, by each measure."""
        self.shares = {
            by: unit(raised(found, 8 if by == "meaning" else 4), 1)
            for by, found in self.alike.items()
        }
        self.pooled = unit(sum(self.shares.values()), 1)
        self.mentions = {name: others(found) for name, found in texts.mentions.items()}
        heads = self.mentions["ends label"].maximum(self.mentions["heads label"])
        self.kinds = {"head": _best(heads), "genus": _best(self.mentions["genus"])}
        """The class that the label, and the definition, most plainly call it a kind of."""

    def searched(self) -> tuple[str, ...]:
        return "letters", "text", "phrases"

    def shortlists(self, listed: Sparse | None = None) -> Shortlists:
        votes, traits = self.votes(), self.clues.traits
        merit = summed([refilled(x, np.sqrt(x.data / peaks(x))) for x in votes.values()])
        merit = scaled(merit - merit.multiply(self.barred), self.clues.present)
        parents, merits = best_columns(
            merit if listed is None else merit + listed * _FIRST, SHORTLIST
        )
        merits = np.where(merits >= _FIRST, merits - _FIRST + 1e-3, merits)
        counted = votes | self.tallies()
        clues: dict[str, Floats | Mask] = {"votes": merits / len(votes)}
        clues |= zip(counted, gathered(list(counted.values()), parents), strict=True)
        clues |= self.comparisons(parents)
        values = np.maximum(np.array(list(clues.values()), dtype=np.float32), 0) * (merits > 0)
        relative = values / (values.max(axis=2, keepdims=True) + np.float32(1e-3))
        plain = {f"its {name}": trait[parents] for name, trait in traits.items()} | self.traits(
            parents
        )
        size = len(values)
        features = np.empty((3 * size + len(plain), *parents.shape), dtype=np.float32)
        np.sqrt(values, out=features[:size])
        np.square(np.minimum(values, 1), out=features[size : 2 * size])
        np.square(relative, out=features[2 * size : 3 * size])
        features[3 * size :] = [*plain.values()]
        names = [
            *clues,
            *(f"{name}, {how}" for how in ("squared", "relative") for name in clues),
            *plain,
        ]
        return Shortlists(parents, merits > 0, features.transpose(1, 2, 0), names)

    def votes(self) -> dict[str, Sparse]:
        """Term × all classes: the clues that choose the shortlist."""
        clues, named = self.clues, self.mentions
        return {
            **{name: named[name] for name in MENTIONS[1:]},
            "alike": self.pooled,
            "parent of the alike": self.pooled @ clues.parents,
            "parent of the alike in meaning": self.shares["meaning"] @ clues.parents,
            "ancestor of the alike": self.pooled @ clues.telling,
            "parent by words": self.vectors["words"] @ clues.parent_by_word,
            "parent by phrases": raised(self.vectors["phrases"] @ clues.parent_by_phrase, 2),
            "parent of the named": (named["ends label"] + named["heads label"] + named["genus"])
            @ clues.parents,
        }

    def tallies(self) -> dict[str, Sparse]:
        """Term × all classes: more clues of that shape."""
        clues, named = self.clues, self.mentions
        return {
            "is name": named["is name"],
            **{
                f"parent of the alike in {by}": self.shares[by] @ clues.parents
                for by in self.searched()
            },
            **{
                f"best child in {by}": max_product(x, clues.parents) for by, x in self.alike.items()
            },
            **{
                f"above the alike in {by}": self.shares[by] @ clues.strictly_above
                for by in ("text", "meaning")
            },
            **{f"the {name}": kind for name, kind in self.kinds.items()},
            **{f"above the {name}": x @ clues.strictly_above for name, x in self.kinds.items()},
            "above the defining": named["in definition"] @ clues.strictly_above,
            "ancestor by words": raised(self.vectors["words"], 2) @ clues.ancestor_by_word,
        }

    def comparisons(self, candidates: Ids) -> dict[str, Floats | Mask]:
        """Term × shortlist: the clues that are only worth computing for a few candidates."""
        clues, texts, lexicon = self.clues, self.texts, self.lexicon
        classes, dots = lexicon.classes, partial(row_dots, candidates)
        own, implied = {"label": self.own}, {"implied words": self.implied}
        shares = {"words": unit(scaled(texts.label, lexicon.rarity), 1)}
        sources = {"names": texts.named, "definition": texts.definition, "opening": texts.opening}
        sources["all text"] = texts.named + texts.definition
        weight = (classes.label @ lexicon.rarity)[candidates]
        lacking = dots("weight missing from", lexicon.label_rarity, own | implied)
        [numbers] = dots("", lexicon.numbers, own).values()
        expected = {"expected": capped(self.pooled @ clues.above)}
        lineage = {f"the {name}": kind for name, kind in self.kinds.items()}
        found = {
            # How much of the candidate's name the term has, and the other way round.
            **dots("its name in", lexicon.label_shares, own | sources | implied),
            **{name: (weight - met) / 10 for name, met in lacking.items()},
            "numbers missing": lexicon.numbers.sum(axis=1)[candidates] - numbers,
            **dots("its", lexicon.piece_shares, {"letters": texts.pieces}),
            **dots(
                "its label has",
                classes.label,
                shares | {"an opposite": lexicon.contradicted(texts.label)},
            ),
            **dots("its ancestors have", clues.inherited, shares),
            **dots("its definition has", classes.definition, shares),
            **dots("same", classes.first, {"first word": texts.first}),
            **dots(
                "its head is",
                classes.head,
                {"the same": texts.head, "in the opening": texts.opening},
            ),
            **dots("its children have", clues.child_heads, {"the head": texts.head}),
            **dots("its ancestry is", clues.ancestry, expected),
            **dots("under", clues.strictly_above, lineage),
            **dots("mean child in", clues.mean_child["text"], {"text": self.vectors["text"]}),
        }
        for by, vectors in self.vectors.items():
            found |= dots("alike in", lexicon.vectors[by], {by: vectors})
        for name, theirs, ours in (
            ("alike in sound", classes.sound, texts.sound),
            ("alike in meaning", classes.meaning, texts.meaning),
            ("mean child in meaning", clues.mean_meaning, texts.meaning),
        ):
            found[name] = np.maximum(products(theirs, candidates, ours), 0) ** 2
        for where in ("label", "all text"):
            found[f"whole name in {where}"] = (found[f"its name in {where}"] > 0.999) * weight / 10
        found["named, under the head"] = found["whole name in all text"] * (
            found["under the head"] + found["under the genus"]
        )
        found["unlike its children"] = clues.namesake[candidates] * (1 - found["its name in names"])
        return found

    def traits(self, candidates: Ids) -> dict[str, Floats]:
        return {"any": np.ones(candidates.shape)}


class _PlacedBatch(_Batch):
    def __init__(self, clues: Clues, texts: Texts, nodes: Ids) -> None:
        super().__init__(clues, texts, nodes)
        self.nodes, self.parents, inherited = nodes, clues.parents[nodes], clues.inherited[nodes]
        self.lineage = capped(self.own + inherited)
        self.implied = capped(self.implied + inherited)
        words = self.vectors["words"]
        self.novel = unit(words - words.multiply(inherited))
        """The words that no present ancestor accounts for: they point to the missing one."""
        self.co_parents = self.parents @ clues.co_parents

    def votes(self) -> dict[str, Sparse]:
        clues = self.clues
        kin = self.parents @ clues.children
        uncles = self.parents @ clues.parents @ clues.child_shares
        return super().votes() | {
            "parent of siblings": self.co_parents,
            "ancestor of children": clues.co_parents[self.nodes] @ clues.telling,
            "sibling with children": scaled(kin, clues.traits["descendants"] - np.log(1.5)),
            "alike sibling": kin.multiply(self.pooled @ clues.above).tocsr(),
            "sibling": self.parents @ clues.child_shares,
            "uncle": scaled(uncles, clues.traits["descendants"]),
            "alike uncle": uncles.multiply(self.pooled @ clues.above).tocsr(),
            "parent by new words": self.novel @ clues.parent_by_word,
        }

    def tallies(self) -> dict[str, Sparse]:
        clues = self.clues
        return super().tallies() | {
            "parent of children": clues.co_parents[self.nodes],
            "ancestor by new words": raised(self.novel, 2) @ clues.ancestor_by_word,
            "related to it": clues.schema.restrictions[1][self.nodes],
        }

    def comparisons(self, candidates: Ids) -> dict[str, Floats | Mask]:
        clues, nodes, dots = self.clues, self.nodes, partial(row_dots, candidates)
        above, stated = clues.above[nodes], clues.schema.restrictions[0]
        new = {"new words": unit(self.novel, 1)}
        found = super().comparisons(candidates)
        found |= dots("its name in", self.lexicon.label_shares, {"lineage": self.lineage})
        found |= dots("its label has", self.lexicon.classes.label, new)
        found |= dots("its ancestors have", clues.inherited, new)
        found |= dots("its ancestry is", clues.ancestry, {"shared": above})
        found |= dots(
            "under",
            clues.above,
            {"ancestry": clues.ancestry[nodes], "parents": unit(self.parents, 1)},
        )
        found |= dots(
            "its parents are", clues.parent_shares, {"parents": self.parents, "ancestors": above}
        )
        held = capped(above @ stated)
        found |= dots("its restrictions are", clues.restriction_shares, {"met": held})
        found["has restrictions unmet"] = (lengths(stated)[candidates] > 0) - found[
            "its restrictions are met"
        ]
        return found

    def traits(self, candidates: Ids) -> dict[str, Floats]:
        namespace, own = self.clues.schema.namespace, self.clues.traits
        shown = {
            f"own {name}": own[name][self.nodes, None] for name in ("parents", "ancestors", "words")
        }
        return {
            **super().traits(candidates),
            "same namespace": namespace[self.nodes, None] == namespace[candidates],
            **{name: np.broadcast_to(trait, candidates.shape) for name, trait in shown.items()},
        }


def _by_column(matrix: Sparse) -> Sparse:
    """A common word points to more classes the more there are, so only the likeliest are kept."""
    return greatest(transposed(matrix), _POINTED)


def _best(matrix: Sparse) -> Sparse:
    return refilled(matrix, matrix.data == peaks(matrix))
