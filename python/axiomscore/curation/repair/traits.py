"""What is stated of each individual, and which of these traits go together in the rest."""

import re
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

import numpy as np
from scipy.sparse import csr_array, hstack

from axiomscore.arrays import Floats, Ids, Mask, Sparse, narrow, present, row
from axiomscore.axioms.terms import Axiom
from axiomscore.axioms.unscored import statement
from axiomscore.axioms.vocabulary import local_name
from axiomscore.prediction.schema.vectors import static_vectors
from axiomscore.prediction.schema.words import spaced
from axiomscore.reasoning.knowledge import Knowledge

_SAMPLE, _NEAREST = 400, 5


class Sample(NamedTuple):
    drawn: Mask
    """The individuals, drawn at random, that all figures rest on."""
    looked_at: Mask
    """With those whose own clashes are to be explained."""
    is_clashing: Mask
    """Per node, whether or not it is looked at."""


class Traits:
    """A trait is an asserted type, or being the subject or the object of a property.

    `clashing` are the nodes whose traits are in doubt.
    """

    def __init__(self, knowledge: Knowledge, clashing: Ids, sample: Sample | None = None) -> None:
        self._knowledge, self._seeds = knowledge, knowledge.data.seeds
        seeds, theory = self._seeds, knowledge.theory
        facts, links = seeds.facts, seeds.links
        self._types, roles = len(facts.types), theory.roles.named
        self.is_sampled = sample is not None
        if sample is None:
            everyone = np.ones(seeds.size, dtype=bool)
            sample = Sample(everyone, everyone, np.isin(np.arange(seeds.size), clashing))
        drawn, self.looked_at, is_clashing = sample
        parts, first_data = [], 2 * len(theory.signature.properties)
        for table, end, first in (
            (links.relations, 0, 0),
            (links.relations, 2, 1),
            (links.values, 0, first_data),
        ):
            rows = np.flatnonzero(self.looked_at[table[:, end]])
            parts.append((table[rows, end], first + 2 * table[rows, 1], rows))
        columns = np.hstack(parts)
        self._ends, self._roles, self._rows = columns.take(np.argsort(columns[0], stable=True), 1)
        self._first_data = first_data
        uses = csr_array((np.ones(len(self._ends)), (self._ends, self._roles)), (seeds.size, roles))
        types = facts.sets[seeds.set_of * self.looked_at]
        self.counts: Sparse = narrow(hstack([types, narrow(uses)], format="csr", dtype=np.float32))
        """Individual × trait: how many statements give it."""
        self.concepts: Ids = np.append(seeds.concepts, theory.subjects(0) + np.arange(roles))
        self.weights: Floats = drawn.astype(np.float32 if self.is_sampled else np.float64)
        """How many each individual stands for, which is more than one at an endpoint."""
        self.weights[len(seeds.names) :] *= facts.unnamed[seeds.set_of[len(seeds.names) :]]
        self._has = (self.counts > 0).astype(np.float32)
        self._together: dict[int, dict[int, float]] = {}
        self._sounds: dict[int, Floats] = {}
        self._doubted = is_clashing[seeds.node]
        self.holders = self.weights @ self._has
        self.soundness = (self.weights * ~self._doubted @ self._has + 1) / (self.holders + 1)
        """Per trait: the share of its holders that are in no clash."""

    def of(self, individual: int) -> dict[int, float]:
        start, end = self.counts.indptr[individual : individual + 2]
        traits, counts = self.counts.indices[start:end], self.counts.data[start:end]
        return {x: n for x, n in zip(traits.tolist(), counts.tolist(), strict=True) if x}

    def leads_to(self, trait: int, concept: int) -> bool:
        return concept in self._knowledge.saturation.of(int(self.concepts[trait]))

    def together(self, trait: int) -> dict[int, float]:
        """How many individuals that are in no clash have it with each other trait."""
        if trait not in self._together:
            holders = row(self._by_trait, trait)
            holders = holders[~self._doubted[holders]]
            counts = self.weights[holders] @ self._has[holders]
            found = np.flatnonzero(counts)
            self._together[trait] = dict(zip(found.tolist(), counts[found].tolist(), strict=True))
        return self._together[trait]

    def resemblance(self, individual: int, trait: int) -> float:
        """How like its name is to the most similar ones among the trait's sound holders."""
        if trait not in self._sounds:
            holders = row(self._by_trait, trait)
            holders = holders[~self._doubted[holders]]
            names = map(self._called, holders[:: len(holders) // _SAMPLE + 1].tolist())
            self._sounds[trait] = static_vectors(
                [spaced(self.name(trait).split(" ", 2)[2]), *names]
            )
        if not re.search(r"[^\W\d_]{3}", name := self._called(individual)):
            return 0
        return float(np.sort(self._sounds[trait] @ static_vectors([name])[0])[-_NEAREST:].mean())

    def _called(self, individual: int) -> str:
        iri = self._seeds.name(individual)
        return spaced(self._knowledge.kb.assertions.labels.get(iri) or unquote(local_name(iri)))

    def members(self, concept: int) -> float:
        """How many a concept has by their traits. Of a property's, those with a type count."""
        found = present(self._by_trait[self._leading.get(concept, [])].indices)
        if concept > self._knowledge.theory.bottom:
            found = found[self._has[found][:, 1 : self._types].sum(axis=1) > 0]
        return float(self.weights[found].sum())

    @cached_property
    def _leading(self) -> dict[int, list[int]]:
        """The traits that lead to each concept."""
        found = defaultdict(list)
        for trait in np.flatnonzero(self.holders).tolist():
            for concept in self._knowledge.saturation.of(int(self.concepts[trait])):
                found[concept].append(trait)
        return found

    def statements(self, individual: int, trait: int) -> list[Axiom]:
        seeds = self._seeds
        if trait < self._types:
            return [statement("ClassAssertion", seeds.facts.types[trait], seeds.name(individual))]
        places = np.arange(*np.searchsorted(self._ends, [individual, individual + 1]))
        role = trait - self._types
        table = "relations" if role < self._first_data else "values"
        rows = self._rows[places[self._roles[places] == role]]
        return [seeds.link(table, each) for each in rows.tolist()]

    def given_by(self, fact: Axiom) -> list[tuple[int, int]]:
        """The individuals that a statement is about, each with the trait that it gives them."""
        theory, (term, *names) = self._knowledge.theory, map(str, fact.operands)
        if fact.kind == "ClassAssertion":
            traits = [theory.classes[term]]
        elif fact.kind == "ObjectPropertyAssertion":
            traits = [self._types + theory.roles.objects[term] + end for end in (0, 1)]
        else:
            traits = [self._types + theory.roles.data[term]] if fact.kind[0] == "D" else []
        return [(self.ids[x], y) for x, y in zip(names, traits, strict=False) if x in self.ids]

    def name(self, trait: int) -> str:
        if trait < self._types:
            return (
                f"the type {self._knowledge.theory.signature.label(self._seeds.facts.types[trait])}"
            )
        return f"being the {self._knowledge.proofs.name(int(self.concepts[trait]))}"

    @cached_property
    def usual(self) -> Floats:
        """Per trait: its share among the sound individuals that have several."""
        weights = self.weights * ~self._doubted * (np.diff(self._has.indptr) > 1)
        shares: Floats = (weights @ self._has + 1) / (weights.sum() + 2)
        return shares

    @cached_property
    def ids(self) -> dict[str, int]:
        return {self._seeds.name(each): each for each in np.flatnonzero(self.looked_at).tolist()}

    @cached_property
    def _by_trait(self) -> Sparse:
        return self._has.T.tocsr()
