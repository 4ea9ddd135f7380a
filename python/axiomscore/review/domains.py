"""Domains and ranges for the properties that have none."""

from collections.abc import Iterator

import numpy as np

from axiomscore.axioms.kinds import Kind
from axiomscore.review.census import CONFIRMED, ENOUGH, ENOUGH_USES, Census, counted, share
from axiomscore.review.proposal import Proposal
from axiomscore.review.theory import Theory


def domains(kind: Kind, census: Census, theory: Theory) -> Iterator[Proposal]:
    """Each class that holds nearly all of a property's typed subjects or, for a range, objects."""
    properties = theory.kb.properties
    usage = census.evidence.population.usage(kind)
    typed = np.diff(census.closed.indptr) > 1
    counts = (usage.multiply(typed).tocsr() @ census.closed).sorted_indices()
    ends = "subjects" if kind is Kind.DOMAIN else "objects"
    for property_id in census.evidence.population.used.tolist():
        span = slice(*counts.indptr[property_id : property_id + 2])
        nodes, members = counts.indices[span], counts.data[span]
        total = int(members.max(initial=0))
        if total < ENOUGH or _is_stated(theory, theory.role(property_id, kind is Kind.RANGE)):
            continue
        name = properties.label(properties.iris[property_id])
        proposals = []
        for node, inside in zip(nodes.tolist(), members.tolist(), strict=True):
            if node and inside >= CONFIRMED * total:
                reason = f"{share(inside, total)} typed {ends} of {name} belong to "
                reason += census.name(node) + ("" if total >= ENOUGH_USES else ", but they are few")
                confidence = (inside + 1) / (total + 2)
                doubtful = inside < max(total, ENOUGH_USES)
                proposals.append(
                    counted(kind, property_id, census.term[node], confidence, reason, doubtful)
                )
        yield from [each for each in proposals if not each.question] or proposals


def _is_stated(theory: Theory, role: int) -> bool:
    above = set(theory.above(role).tolist())
    return any(0 < term < theory.first_role for term in above) or any(
        owner in above for owner, _ in theory.choices
    )
