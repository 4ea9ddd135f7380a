"""Constraints on a property that none of its many subjects breaks."""

from collections.abc import Iterator

from axiomscore.axioms.kinds import Kind
from axiomscore.curation.context import Context, from_counts
from axiomscore.curation.finding import Finding, proposal
from axiomscore.curation.overlaps import CONFIRMED, ENOUGH_USES
from axiomscore.scoring.scorer import ENOUGH

KINDS = [kind for kind in Kind if kind.is_constraint]


@from_counts
def propose(context: Context, kind: Kind) -> Iterator[Finding]:
    evidence, used = context.evidence, context.evidence.population.used
    counts = evidence.counts(kind, used)
    for at in ((counts.support >= ENOUGH) & (counts.counterexamples == 0)).nonzero()[0]:
        axiom, total = context.axiom(kind, used[at]), int(counts.support[at])
        name = context.kb.signature.label(str(axiom.operands[0]))
        reason = f"none of the {total:,} subjects of {name} has {kind.counted.replace('_', ' ')}"
        found = proposal(axiom, reason, (total + 1) / (total + 2), doubtful=False)
        # Where most of their kind lack even a first value, the lack of a second says little.
        typed = (
            evidence.population.usage(Kind.DOMAIN)[[used[at]]] @ evidence.types.closed
        ).toarray()[0]
        if 2 * total >= evidence.types.sizes[typed >= CONFIRMED * typed[0]].min():
            yield found if total >= ENOUGH_USES else found.doubted(", but they are few")
        elif total >= ENOUGH_USES:
            yield found.doubted(", but most individuals like them have no value at all", 0.5)
