"""Which class expressions a context holds."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import eye_array, hstack

from axiomscore.arrays import Mask
from axiomscore.axioms.namespaces import RDFS
from axiomscore.axioms.terms import THING, Expression, Op, Term
from axiomscore.evidence.evidence import Evidence

MAX_RESTRICTIONS = 10_000


def default_features(evidence: Evidence) -> list[Term]:
    """The populated classes, then the restrictions that most individuals share."""
    iris, hierarchy = evidence.signature.classes.iris, evidence.kb.hierarchy
    # One name for equivalent classes. Those past the hierarchy are used only by the data.
    named = np.append(np.sort(hierarchy.representative[1:]), np.arange(hierarchy.size, len(iris)))
    classes = named[evidence.types.sizes[named] > 0].tolist()
    valued = [Expression(Op.DATA_SOME, (p, RDFS + "Literal")) for p in evidence.population.valued]
    distinct: dict[bytes, Term] = {}
    for restriction in (*valued, *_restrictions(evidence, [0, *classes])):
        members = np.flatnonzero(evidence.extension(restriction))
        distinct.setdefault(members.tobytes(), restriction)
    return [*(iris[column] for column in classes), *distinct.values()]


def _restrictions(evidence: Evidence, classes: list[int]) -> Iterator[Term]:
    """`p some C`, `p value x` and `p some (q some Thing)` with two members, simplest first."""
    population, signature = evidence.population, evidence.signature
    used = population.used.tolist()
    if not used:
        return
    forward = [signature.properties.iris[column] for column in used]
    roles: list[Term] = [*forward, *(Expression(Op.INVERSE, (iri,)) for iri in forward)]
    named = np.flatnonzero([not name.startswith("_:") for name in population.names])
    fillers: list[tuple[Op, Term]] = [
        *((Op.SOME, signature.classes.iris[column]) for column in classes),
        *((Op.VALUE, population.names[index]) for index in named.tolist()),
        *((Op.SOME, Expression(Op.SOME, (role, THING))) for role in roles),
    ]
    fills = hstack(
        [
            evidence.types.closed[:, classes][population.set_of],
            eye_array(len(population), dtype=bool, format="csc")[:, named],
            population.subjects[used].T,
            population.objects[used].T,
        ],
        format="csr",
    )
    found = []
    relations = (population.relation(p, inverse) for inverse in (False, True) for p in used)
    for role, relation in enumerate(relations):
        columns, sizes = np.unique((relation @ fills).indices, return_counts=True)
        shared = sizes > 1
        found += [(-n, c, role) for n, c in zip(sizes[shared], columns[shared], strict=True)]
    for column, role in sorted(entry[1:] for entry in sorted(found)[:MAX_RESTRICTIONS]):
        op, filler = fillers[column]
        yield Expression(op, (roles[role], filler))


def operands(term: Term) -> set[Term]:
    """What an expression says of the individual itself: all that `and`, `or` and `not` join."""
    if not isinstance(term, Expression) or term.op not in (Op.AND, Op.OR, Op.NOT):
        return {term}
    return set().union(*map(operands, term.args), [term] if term.op is Op.NOT else [])


def gives_away(evidence: Evidence, features: Sequence[Term], query: Term) -> Mask:
    """Per feature: whether it may hold just because membership of the query is asserted.

    That goes for the query's operands and the classes under them, and for every `not`, which is
    inferred from an individual's types.
    """
    classes, telling = evidence.kb.classes, operands(query)
    asked = [classes.ids[term] for term in telling if isinstance(term, str) and term in classes.ids]
    below = evidence.kb.hierarchy.ancestors[:, asked].nonzero()[0]
    telling.update(classes.iris[term] for term in below.tolist())
    leaks = [
        any(x in telling or (isinstance(x, Expression) and x.op is Op.NOT) for x in operands(term))
        for term in features
    ]
    return np.array(leaks, dtype=bool)
