"""Axioms that individuals break."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from axiomscore.axioms.kinds import Kind, Source
from axiomscore.axioms.terms import NOTHING, THING, Axiom
from axiomscore.axioms.unscored import individuals_in, is_assertion, is_chain
from axiomscore.curation.context import Context
from axiomscore.curation.finding import Finding, Standing
from axiomscore.curation.overlaps import share
from axiomscore.curation.violators import Naming, violated
from axiomscore.evidence.exact import count_axioms
from axiomscore.reasoning.clashes import Clash


def check(context: Context) -> Iterator[Finding]:
    knowledge, blamed = context.knowledge, defaultdict[Axiom, list[Clash]](list)
    task = knowledge.reasoner.task()
    for clash in (*knowledge.clashes(), *_reasoned(context)):
        blamed[_least_plain(knowledge.stated([clash.blamed], task)).ordered()].append(clash)
    countable = [
        x
        for x in blamed
        if context.kb.signature.ids(x) and (context.counted.local or x.kind.compares)
    ]
    counts = count_axioms(context.counted, countable)
    figures = dict(
        zip(
            countable, zip(counts.support.tolist(), counts.score.tolist(), strict=True), strict=True
        )
    )
    for axiom, clashes in blamed.items():
        chains: dict[int, Clash] = {}
        for clash in sorted(
            clashes, key=lambda each: (-len(each.nodes), len(each.chain), each.chain)
        ):
            for node in clash.nodes.tolist():
                chains.setdefault(node, clash)
        if not chains:
            reason = "these axioms contradict each other, so nothing can exist"
            yield Finding(
                axiom, Standing.UNSATISFIABLE, reason, is_root=True, causes=clashes[0].causes
            )
            continue
        chains = {
            x: y
            for x, y in chains.items()
            if (root := knowledge.data.root[x]) == x or root not in chains
        }
        groups = Naming(knowledge, context.counted).of_nodes(
            {node: clash.chain for node, clash in chains.items()}
        )
        total, (support, score) = sum(each.total for each in groups), figures.get(axiom, (0, None))
        support = max(support, total) if support else None
        found = violated(axiom, _reason(axiom, total, support), support, groups)
        if axiom.kind.is_disjointness and score is not None:
            found = found._replace(score=score, source=Source.EXACT)
        yield found._replace(
            causes=next(x.causes for x in chains.values() if x.chain == groups[0].chain)
        )


def _reason(axiom: Axiom, total: int, support: int | None) -> str:
    if axiom.kind is Kind.DISJOINT:
        return f"{total:,} individual{'s are' if total > 1 else ' is'} in both"
    if axiom.kind in (Kind.DOMAIN, Kind.RANGE) and support:
        return f"it puts {share(total, support)} {axiom.kind.counted} in two disjoint classes"
    return f"{total:,} individual{'s break' if total > 1 else ' breaks'} it"


def _reasoned(context: Context) -> Iterator[Clash]:
    """Those that only the reasoner found."""
    knowledge, seeds = context.knowledge, context.knowledge.data.seeds
    ids = {seeds.name(each): each for each in range(seeds.size)} if knowledge.conflicts else {}
    for causes in knowledge.conflicts:
        names = [name for each in causes if is_assertion(each) for name in individuals_in(each)]
        nodes = seeds.node[[ids[max(names, key=names.count)]]] if names else np.zeros(0, np.int64)
        chain = f"{knowledge.reasoner.name} finds that its facts cannot all hold"
        yield Clash(
            _least_plain(causes) if names else Axiom(Kind.SUBCLASS, (THING, NOTHING)),
            nodes,
            chain,
            tuple(causes),
        )


def _least_plain(axioms: Sequence[Axiom]) -> Axiom:
    """Of several that a reasoner needed, the one to blame."""
    return max(
        axioms,
        key=lambda x: (
            not is_chain(x.operands[0]),
            not is_assertion(x),
            str(x).count("("),
            len(str(x)),
        ),
    )
