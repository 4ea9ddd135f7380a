"""Domains, ranges and disjointness of properties, from how they are used."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import triu

from axiomscore.axioms.kinds import Kind
from axiomscore.curation.overlaps import CONFIRMED, ENOUGH, ENOUGH_USES, Overlaps, counted, share
from axiomscore.curation.proposal import Proposal
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.extents import cells
from axiomscore.reasoning.theory import Theory


def domains(kind: Kind, overlaps: Overlaps, theory: Theory) -> Iterator[Proposal]:
    """Each class that holds nearly all of a property's typed subjects or, for a range, objects."""
    properties = theory.kb.properties
    usage = overlaps.evidence.population.usage(kind)
    typed = np.diff(overlaps.closed.indptr) > 1
    counts = (usage.multiply(typed).tocsr() @ overlaps.closed).sorted_indices()
    ends = "subjects" if kind is Kind.DOMAIN else "objects"
    for property_id in overlaps.evidence.population.used.tolist():
        span = slice(*counts.indptr[property_id : property_id + 2])
        nodes, members = counts.indices[span], counts.data[span]
        total = int(members.max(initial=0))
        if total < ENOUGH or _is_stated(theory, theory.role(property_id, kind is Kind.RANGE)):
            continue
        name = properties.label(properties.iris[property_id])
        proposals = []
        for node, inside in zip(nodes.tolist(), members.tolist(), strict=True):
            if node and inside >= CONFIRMED * total and not _is_all_there_is(overlaps, node):
                reason = f"{share(inside, total)} typed {ends} of {name} belong to "
                reason += overlaps.name(node) + (
                    "" if total >= ENOUGH_USES else ", but they are few"
                )
                confidence = (inside + 1) / (total + 2)
                doubtful = inside < max(total, ENOUGH_USES)
                proposals.append(
                    counted(kind, property_id, overlaps.term[node], confidence, reason, doubtful)
                )
        yield from [each for each in proposals if not each.question] or proposals


def _is_all_there_is(overlaps: Overlaps, node: int) -> bool:
    """The data has little else, though the ontology is mostly about other things."""
    minor = 2 * len(overlaps.below(node)) < overlaps.hierarchy.nodes
    return minor and bool(overlaps.sizes[node] >= CONFIRMED * overlaps.sizes[0])


def _is_stated(theory: Theory, role: int) -> bool:
    """Whether the property has its own, which is not ours to narrow. It may still inherit one."""
    node = theory.hierarchy.node
    alike = np.flatnonzero(node == node[role]).tolist()
    stated = (parent for term in alike for parent in theory.parents[term])
    return any(0 < term < theory.first_role for term in stated) or any(
        owner in alike for owner, _ in theory.unions
    )


def disjoint_properties(evidence: Evidence) -> Iterator[Proposal]:
    """Only questions, and only where the same individuals have both, though never as a pair."""
    population, terms = evidence.population, evidence.kb.properties
    subjects, objects = (
        ends.astype(np.int64) for ends in (population.subjects, population.objects)
    )
    chances = triu((subjects @ subjects.T).minimum(objects @ objects.T), 1).tocoo()
    shared = cells(population.pairs.overlaps, chances.row, chances.col)
    apart = (chances.data >= ENOUGH) & (shared == 0)
    for left, right, count in zip(
        chances.row[apart], chances.col[apart], chances.data[apart], strict=True
    ):
        reason = (
            f"{terms.label(terms.iris[left])} and {terms.label(terms.iris[right])} have at least "
            f"{count:,} subjects and objects in common, but no pair"
        )
        yield counted(Kind.DISJOINT_PROPERTIES, left, right, count / (count + 2) / 2, reason, True)
