"""What a data property says of individuals: that it has a value, which, and how great."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import ROUND_CEILING, Decimal
from math import isfinite

import numpy as np

from axiomscore.arrays import Floats, Ids, Sparse
from axiomscore.axioms.namespaces import RDFS, XSD
from axiomscore.axioms.terms import Expression, Literal, Op, Term
from axiomscore.learning.features import Features, Sample, common, entries
from axiomscore.ontology.data_ranges import value_of

_NUMBERS = XSD + "decimal", XSD + "double", XSD + "float"
_THRESHOLD_BITS, _VALUE_BITS = 2.0, 2.0
_MOST_VALUES = 40


class Values:
    """Thresholds are for the property's commonest kind of number."""

    def __init__(self, iri: str, matrix: Sparse, literals: Sequence[Literal]) -> None:
        self._iri, self._matrix, self._literals = iri, matrix, literals
        values, first = [*map(value_of, literals)], dict[object, int]()
        self._same = np.array([first.setdefault(x, n) for n, x in enumerate(values)], dtype=int)
        spaces = Counter(space for space, _ in values if space in _NUMBERS)
        self._datatype = space = max(spaces, key=spaces.__getitem__, default="")
        numbers = [float(x) if own == space and space else np.nan for own, x in values]
        self._numbers = np.array([x if isfinite(x) else np.nan for x in numbers])
        if space == XSD + "decimal" and not (self._numbers % 1 > 0).any():
            self._datatype = XSD + "integer"

    def features(self, sample: Sample, thresholds: int) -> Iterator[Features]:
        owners, places = entries(self._matrix, sample.individuals)
        found, iri = self._matrix.indices[places], self._iri
        rows = np.bincount(owners, minlength=len(sample.individuals))[None] > 0
        yield Features.of(rows, 3, 0.5, lambda _: Expression(Op.DATA_SOME, (iri, RDFS + "Literal")))
        numbers = self._numbers[found]
        known = ~np.isnan(numbers)
        # A number is named only where there are few, and so they are likely to be codes.
        named = ~known | (len(self._literals) <= _MOST_VALUES // 4)
        if named.any():
            ids, rows = common(sample, owners[named], self._same[found[named]], _MOST_VALUES, 2)
            extra = _VALUE_BITS * (len(self._literals) > 2)
            yield Features.of(
                rows, 3, extra, lambda at: Expression(Op.DATA_VALUE, (iri, self._literals[ids[at]]))
            )
        if len(steps := np.unique(numbers[known])) > 1:
            for sign in (1, -1):
                yield self._thresholds(
                    sample,
                    owners[known],
                    sign,
                    sign * numbers[known],
                    sign * steps[::sign],
                    thresholds,
                )

    def _thresholds(
        self, sample: Sample, owners: Ids, sign: int, numbers: Floats, steps: Floats, count: int
    ) -> Features:
        """Some value is at least so great. With the sign −1, all comes negated, for "at most"."""
        ranks = np.full(len(sample.individuals), -1)
        np.maximum.at(ranks, owners, np.searchsorted(steps, numbers))
        cuts = np.arange(1, len(steps))
        if len(cuts) > count:
            tallies = np.array(
                [np.bincount(ranks + 1, mass, len(steps) + 1) for mass in sample.masses]
            )
            sums = np.cumsum(tallies[:, ::-1], axis=1)[:, ::-1][:, 2:]
            lead = np.abs(sums[0] - sums[1])
            # The best cut in each of several stretches, so that each can serve a subgroup.
            stretch = np.minimum(sums.mean(axis=0) * count, count - 1).astype(int)
            order = np.lexsort((-lead, stretch))
            cuts = cuts[order[np.diff(stretch[order], prepend=-1) > 0]]

        def term(at: int) -> Term:
            bound = sign * _between(steps[cuts[at] - 1], steps[cuts[at]])
            facet = XSD + ("minInclusive" if sign > 0 else "maxInclusive")
            limit = Literal(f"{bound + 0:f}", self._datatype)
            return Expression(
                Op.DATA_SOME, (self._iri, Expression(Op.FACETS, (self._datatype, facet, limit)))
            )

        return Features.of(ranks >= cuts[:, None], 3, _THRESHOLD_BITS, term)


def _between(low: float, high: float) -> Decimal:
    """A number with few digits that is above the one and at most the other, near their middle."""
    below, above = Decimal(str(low)), Decimal(str(high))
    if above - below == 1 and high.is_integer():
        return above.to_integral_value()
    middle = (below + above) / 2
    is_whole = low.is_integer() and high.is_integer()
    for places in range(-max(abs(below), abs(above)).adjusted() - 1, 400):
        near = middle.scaleb(places).to_integral_value().scaleb(-places)
        if abs(near - middle) <= (above - below) / 4 and below < near <= above:
            return near
        if is_whole and not places:
            break
    return middle.to_integral_value(ROUND_CEILING) if is_whole else above
