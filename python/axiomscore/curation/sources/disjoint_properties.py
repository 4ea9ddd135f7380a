"""Questions on properties that the same individuals have, though never for the same pair."""

from collections.abc import Iterator

from scipy.sparse import triu

from axiomscore.axioms.kinds import Kind
from axiomscore.curation.context import Context, from_counts
from axiomscore.curation.finding import Finding, proposal
from axiomscore.evidence.extents import cells
from axiomscore.scoring.scorer import ENOUGH

KINDS = (Kind.DISJOINT_PROPERTIES,)


@from_counts
def propose(context: Context, kind: Kind) -> Iterator[Finding]:
    population = context.evidence.population
    subjects, objects = (ends.astype(int) for ends in (population.subjects, population.objects))
    common = triu((subjects @ subjects.T).minimum(objects @ objects.T), 1).tocoo()
    shared = cells(population.pairs.overlaps, common.row, common.col)
    for at in ((common.data >= ENOUGH) & (shared == 0)).nonzero()[0]:
        axiom, count = context.axiom(kind, common.row[at], common.col[at]), common.data[at]
        names = " and ".join(context.kb.signature.label(str(iri)) for iri in axiom.operands)
        reason = f"{names} have at least {count:,} subjects and objects in common, but no pair"
        yield proposal(axiom, reason, count / (count + 2) / 2, doubtful=True)
