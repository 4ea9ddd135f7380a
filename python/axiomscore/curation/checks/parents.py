"""A parent that brings nearly all the individuals of a class into a clash."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.terms import Axiom
from axiomscore.axioms.unscored import statement
from axiomscore.curation.context import Context
from axiomscore.curation.finding import Finding
from axiomscore.curation.overlaps import share
from axiomscore.curation.violators import Naming, violated

_SEVERAL = 5
_NEARLY_ALL = 0.95


def check(context: Context) -> Iterator[Finding]:
    evidence, apart = context.counted.stated, context.kb.axioms(Kind.DISJOINT)
    naming = Naming(context.knowledge, evidence)
    asserted = set(map(tuple, context.kb.axioms(Kind.SUBCLASS).tolist()))
    blamed: dict[tuple[int, int], dict[int, list[list[int]]]] = defaultdict(dict)
    for pair in apart[evidence.counts(Kind.DISJOINT, *apart.T).counterexamples > 0].tolist():
        for type_set, chains in naming.in_both(*pair):
            for edge in asserted.intersection(edge for each in chains for edge in pairwise(each)):
                blamed[edge].setdefault(type_set, chains)
    for edge, sets in sorted(blamed.items()):
        against, size = int(evidence.types.weights[list(sets)].sum()), int(evidence.sizes[edge[0]])
        if against >= max(_SEVERAL, _NEARLY_ALL * size):
            what = f"it puts {share(against, size)} individuals in two disjoint classes"
            groups = naming.whole_sets(sets.items())
            type_set = max(sets, key=evidence.types.weights.__getitem__)
            found = violated(context.axiom(Kind.SUBCLASS, *edge), what, size, groups)
            yield found._replace(
                causes=_causes(context, evidence.members(type_set, 1), sets[type_set])
            )


def _causes(context: Context, names: list[str], climbs: list[list[int]]) -> tuple[Axiom, ...]:
    iris, proofs = context.kb.classes.iris, context.knowledge.proofs
    return (
        *(statement("ClassAssertion", iris[climb[0]], name) for name in names for climb in climbs),
        *dict.fromkeys(each for climb in climbs for each in proofs.causes(climb[0], climb[-1])),
        context.axiom(Kind.DISJOINT, *(climb[-1] for climb in climbs)),
    )
