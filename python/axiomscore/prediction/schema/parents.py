"""Ranking the parents that a class lacks, and those of a term that is not a class yet."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from axiomscore.arrays import Floats, Ids, Mask, incidence
from axiomscore.axioms.decisions import DecisionsInput
from axiomscore.axioms.kinds import Kind
from axiomscore.ontology.ontology import Ontology
from axiomscore.parallel import in_parallel
from axiomscore.prediction.confidence import WEIGHTS
from axiomscore.prediction.predictor import Part
from axiomscore.prediction.schema.cache import cached, key_of
from axiomscore.prediction.schema.choice import Examples, chances, fitted
from axiomscore.prediction.schema.clues import Clues, Shortlists
from axiomscore.prediction.schema.exercises import batches, exercises, picks
from axiomscore.prediction.schema.matrices import lengths
from axiomscore.prediction.schema.network import Network
from axiomscore.prediction.schema.schema import Schema
from axiomscore.prediction.schema.texts import Texts
from axiomscore.prediction.schema.vectors import TextModel

FIRMNESS = 2.0
"""How many examples' worth the shipped weights count for, against the ontology's own."""
_NETWORKS = 3
_NETWORK_EXAMPLES = 500
SHOWN_CLUES = ("the head", "the genus", "whole name in label", "whole name in all text")
KEPT_CLUES = (*SHOWN_CLUES, "mean child in meaning")


class Weights(NamedTuple):
    placing: Floats
    """For a term or a class without a parent."""
    adding: Floats
    """For a class that has one."""


class Ranked(NamedTuple):
    """A row for each class or term, with its best parents first. A chance of 0 is padding."""

    nodes: Ids
    parents: Ids
    chances: Floats
    clues: Floats
    """Row × parent × `KEPT_CLUES`."""


class ParentRanker:
    """Unless it is given weights to `use`, it learns them from the schema when first needed."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self._weights: Weights | None = None
        self._given: Sequence[Floats] = ()
        self._networks: list[Network] | None = None
        self._lessons: list[Examples] = []

    def use(self, arrays: Mapping[str, Floats]) -> None:
        """Take what `arrays` gave for this ontology, or for another version of it."""
        self._weights = self._given = Weights(arrays["placing"], arrays["adding"])
        parts = (
            [x for name, x in arrays.items() if name.startswith(f"net{n}-")]
            for n in range(_NETWORKS)
        )
        self._networks = [Network(each) for each in parts if each]

    def use_part(self, part: Part | None) -> bool:
        """Take a model's weights, if it has any for these features, and say whether it had."""
        if not (part and "placing" in part.arrays and _facts(part)["features"] == self.names[1]):
            return False
        self.use(part.arrays)
        return True

    def use_priors(self) -> None:
        """Take the shipped weights, which need no learning."""
        self.use({x: _learned(x, y, []) for x, y in zip(Weights._fields, self.names, strict=True)})

    def arrays(self) -> dict[str, Floats]:
        layers = (enumerate(each.arrays) for each in self.networks)
        found = {f"net{n}-{at}": x for n, each in enumerate(layers) for at, x in each}
        return self.weights._asdict() | found

    @cached_property
    def clues(self) -> Clues:
        return Clues(self.schema, self.schema.edges, self.schema.live)

    @cached_property
    def names(self) -> tuple[list[str], list[str]]:
        """Of the features that each of `Weights` is for."""
        top = np.zeros(1, dtype=np.int64)
        return self._by_text(top).names, self.clues.for_classes(top).names

    @property
    def weights(self) -> Weights:
        if self._weights is None:
            placing, adding = exercises(self.schema)
            tasks = zip(
                Weights._fields, self.names, (placing, adding + self._rejections()), strict=True
            )
            self._weights, self._lessons = Weights(*(_learned(*each) for each in tasks)), placing
        return self._weights

    @cached_property
    def placing(self) -> Floats:
        """`weights.placing`, which takes half as long to learn alone."""
        if self._weights is not None:
            return self._weights.placing
        names = self._by_text(np.zeros(1, dtype=np.int64)).names
        return _learned("placing", names, exercises(self.schema, only_placing=True)[0])

    @property
    def networks(self) -> list[Network]:
        """For new terms only: the rows of classes must not change with every edit."""
        if self._networks is None:
            _, parts, self._lessons = self.weights, self._lessons, []
            enough = sum(len(each.open) for each in parts) >= _NETWORK_EXAMPLES
            examples = [Examples.join(parts)] if enough else []
            steps = [(each, seed) for each in examples for seed in range(_NETWORKS)]
            self._networks = list(in_parallel(Network.learned, steps, "Learning to place terms"))
        return self._networks

    def rank(self, nodes: Ids, top: int, floor: float) -> Iterator[Ranked]:
        """In batches, and not in the order given. Chances under the floor are 0."""
        weights, has_parent = self.weights, lengths(self.clues.parents)[nodes] > 0
        steps = [(x, y) for y in (False, True) for x in batches(nodes[has_parent == y])]

        def ranked(batch: Ids, placed: bool) -> Ranked:
            lists = self.clues.for_classes(batch) if placed else self._by_text(batch)
            found = chances(weights[placed], lists.features, lists.open)
            found *= self.possible(batch, lists.parents, found > floor)
            return _best(batch, lists, found, top)

        return in_parallel(ranked, steps, "Ranking parents")

    def rank_once(self, nodes: Ids, top: int, floor: float, folder: Path) -> Ranked:
        """As `rank`, in one batch, which is kept in the folder with the weights, for later runs."""
        key = key_of(self.schema, nodes, np.array([top, floor]), *self._given)

        def work() -> Iterator[Ids | Floats]:
            yield from self.weights
            yield from map(np.concatenate, zip(*self.rank(nodes, top, floor), strict=True))

        kept: Sequence[Any] = cached(folder / f"{key}.npz", work)
        self._weights = Weights._make(kept[:2])
        return Ranked._make(kept[2:])

    def place(self, texts: Texts, top: int) -> Ranked:
        lists, lexicon = self.clues.for_terms(texts), self.schema.lexicon
        found = chances(self.weights.placing, lists.features, lists.open)
        if self.networks:
            others = [
                np.log(each.chances(lists.features, lists.open) + 1e-12) for each in self.networks
            ]
            found = np.sqrt(found * np.exp(np.mean(others, axis=0)))
        rows, parents = np.nonzero(lists.open)[0], lists.parents[lists.open]
        found[lists.open] *= ~lexicon.opposed(texts.label[rows], lexicon.classes.label[parents])
        return _best(np.arange(len(found)), lists, found, top)

    def possible(self, nodes: Ids, parents: Ids, wanted: Mask) -> Mask:
        """`wanted`, less the parents that logic, the curator or the names rule out."""
        schema, left, right = self.schema, nodes[np.nonzero(wanted)[0]], parents[wanted]
        barred = schema.kb.logic.disjoint(schema.representative[left], schema.representative[right])
        barred |= schema.opposed(left, right) | schema.rejected(Kind.SUBCLASS, left, right)
        possible = wanted.copy()
        possible[wanted] = ~barred
        return possible

    def _by_text(self, nodes: Ids) -> Shortlists:
        return self.clues.for_terms(self.schema.lexicon.classes[nodes], nodes)

    def _rejections(self) -> list[Examples]:
        schema, found = self.schema, []
        children, parents = schema.node[schema.decided.rejected(Kind.SUBCLASS)].T
        rejected = incidence(children, parents, (schema.size, schema.size))
        for batch in batches(np.flatnonzero(lengths(rejected))):
            lists = self.clues.for_classes(batch)
            wrong = np.take_along_axis(rejected[batch].toarray(), lists.parents, axis=1)
            found.append(picks(lists, ~wrong, np.ones(len(batch), dtype=bool)))
        return found


def _learned(task: str, names: Sequence[str], examples: list[Examples]) -> Floats:
    prior = np.array([WEIGHTS[task].get(name, 0) for name in names], dtype=np.float32)
    return fitted(Examples.join(examples), prior, FIRMNESS) if examples else prior


def _best(nodes: Ids, lists: Shortlists, found: Floats, top: int) -> Ranked:
    places = np.arange(len(nodes))[:, None], np.argsort(-found, kind="stable")[:, :top]
    shown = [lists.names.index(name) for name in KEPT_CLUES]
    return Ranked(nodes, lists.parents[places], found[places], lists.features[:, :, shown][places])


def ranker_for(
    kb: Ontology, part: Part | None, decisions: DecisionsInput, text_model: str | None
) -> ParentRanker:
    """With the weights in a model's part, if it has any. They hold for an edited ontology too."""
    facts, arrays = (_facts(part), part.arrays) if part else ({}, {})
    name = text_model or facts.get("text model")
    reader = TextModel(str(name), may_download=bool(text_model)) if name else None
    is_same = "placing" in arrays and name == facts.get("text model")
    if reader and is_same:
        reader.known.update(zip(arrays["texts"].tolist(), arrays["vectors"], strict=False))
    ranker = ParentRanker(Schema(kb, decisions, reader))
    if is_same:
        ranker.use_part(part)
    return ranker


def _facts(part: Part) -> Mapping[str, Any]:
    facts: Mapping[str, Any] = part.facts.get("schema", part.facts)
    return facts
