"""Axioms that individuals break."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from axiomscore.axioms.kinds import CLASS_KINDS, Kind, Source
from axiomscore.axioms.terms import Axiom
from axiomscore.curation.context import Context
from axiomscore.curation.finding import Finding, Standing
from axiomscore.curation.overlaps import share
from axiomscore.curation.repair.culprits import Culprits, trusted
from axiomscore.curation.tracing import Tracing
from axiomscore.curation.violators import Naming, violated
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.exact import count_axioms


def check(context: Context) -> Iterator[Finding]:
    knowledge, tracing = context.knowledge, Tracing(context.knowledge)
    if not (blamed := tracing.by_axiom):
        return
    all_ = tracing.clashes
    culprits = Culprits(knowledge, all_, trusted(context.decisions), sample=tracing.sample)
    for axiom, blame in culprits.axioms.items():
        nodes = defaultdict(list)
        for each in blame.conflicts:
            nodes[id(each.clash)].append(each.node)
        if axiom not in blamed:
            own = [x._replace(nodes=np.unique(nodes[id(x)])) for x in all_ if id(x) in nodes]
            blamed[axiom] = tracing.like(own)
    figures = _figures(context.counted, [*blamed])
    for axiom, (clashes, rest) in blamed.items():
        clashes = sorted(clashes, key=lambda each: (-len(each.nodes), len(each.chain), each.chain))
        groups = Naming(knowledge, context.counted).of_clashes(clashes, rest, culprits)
        if not groups:
            reason = "these axioms contradict each other, so nothing can exist"
            yield Finding(
                axiom, Standing.UNSATISFIABLE, reason, is_root=True, causes=clashes[0].causes
            )
            continue
        total, (support, score) = sum(each.total for each in groups), figures.get(axiom, (0, None))
        whole = max(support, total) if support else None
        found = violated(axiom, _reason(axiom, total, whole), whole, groups)
        if axiom in culprits.axioms:
            reason = f"{found.reason}, so the axiom is likelier wrong than the data"
            found = found._replace(reason=reason, remove=(axiom,))
        if axiom.kind.is_disjointness and score is not None:
            found = found._replace(score=score, source=Source.EXACT)
        yield found._replace(causes=next(x.causes for x in clashes if x.chain == groups[0].chain))


def _figures(evidence: Evidence, axioms: list[Axiom]) -> dict[Axiom, tuple[int, float | None]]:
    """The support of each that has one, and the score of a disjointness."""
    found, others = dict[Axiom, tuple[int, float | None]](), []
    for each in axioms:
        if not (ids := evidence.kb.signature.ids(each)):
            continue
        if each.kind is Kind.SUBCLASS:
            found[each] = int(evidence.sizes[ids[0]]), None
        elif each.kind in (Kind.DOMAIN, Kind.RANGE, Kind.DATA_DOMAIN) and evidence.local:
            usage = evidence.population.usage(each.kind, np.array(ids[:1]))
            found[each] = int(usage.data[usage.indices > 0].sum()), None
        elif evidence.local or each.kind in CLASS_KINDS:
            others.append(each)
    counts = count_axioms(evidence, others)
    figures = zip(counts.support.tolist(), counts.score.tolist(), strict=True)
    return found | dict(zip(others, figures, strict=True))


def _reason(axiom: Axiom, total: int, support: int | None) -> str:
    if axiom.kind is Kind.DISJOINT:
        return f"{total:,} individual{'s are' if total > 1 else ' is'} in both"
    if axiom.kind in (Kind.SUBCLASS, Kind.DOMAIN, Kind.RANGE, Kind.DATA_DOMAIN) and support:
        return f"it puts {share(total, support)} {axiom.kind.counted} in two disjoint classes"
    return f"{total:,} individual{'s break' if total > 1 else ' breaks'} it"
