"""Asserted disjointness and constraints that have counterexamples."""

from collections.abc import Iterator

from axiomscore.axioms.kinds import Kind, Source
from axiomscore.curation.context import Context
from axiomscore.curation.finding import Finding, Violators
from axiomscore.curation.violators import violated


def check(context: Context) -> Iterator[Finding]:
    for kind in Kind:
        countable = context.evidence.local or kind is Kind.DISJOINT
        rows = context.kb.axioms(kind)
        if (kind.is_disjointness or kind.is_constraint) and countable and len(rows):
            counts = context.evidence.counts(kind, *rows.T)
            for at in counts.counterexamples.nonzero()[0].tolist():
                what, groups = _violators(
                    context, kind, rows[at].tolist(), counts.counterexamples[at]
                )
                found = violated(
                    context.axiom(kind, *rows[at]), what, int(counts.support[at]), groups
                )
                yield found._replace(score=float(counts.score[at]), source=Source.EXACT)


def _violators(
    context: Context, kind: Kind, ids: list[int], count: int
) -> tuple[str, tuple[Violators, ...]]:
    naming, terms = context.naming, context.kb.properties
    if kind is Kind.DISJOINT:
        what = f"{count:,} individual{'s are' if count > 1 else ' is'} in both"
        return what, naming.whole_sets(naming.in_both(*ids))
    population, names = context.evidence.population, [terms.label(terms.iris[p]) for p in ids]
    if kind.is_constraint:
        chain = f"{kind.counted.replace('_', ' ')} of {names[0]}"
        what = f"{count:,} individual{'s have' if count > 1 else ' has'} {chain}"
        subjects = population.violators(kind, ids[0])[1]
    else:
        chain = f"{' and '.join(names)} relate them to the same individual"
        what = f"{count:,} pair{'s are' if count > 1 else ' is'} related by both"
        subjects = population.relation(ids[0]).multiply(population.relation(ids[1])).tocoo().row
    return what, naming.by_type_set({chain: subjects.tolist()})
