"""The literals that stand in a model for the values of a data property."""

import math
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

import numpy as np

from axiomscore.arrays import Floats, Ids
from axiomscore.axioms.namespaces import XSD
from axiomscore.axioms.terms import Literal
from axiomscore.ontology.data_ranges import is_ordered, membership, value_of
from axiomscore.prediction.privacy import SMALLEST_GROUP

_COMMON_VALUES = 64
_BANDS = 32
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_OF_ISO_TIME = {XSD + "date": slice(10), XSD + "gYearMonth": slice(7), XSD + "time": slice(11, 19)}


def stand_ins(
    literals: Sequence[Literal], holders: Floats, public: bool
) -> tuple[list[tuple[Literal, bool]], Ids]:
    """(literal, whether it stands for itself), and each value's place among them, or -1.

    `holders` counts each individual once, over all its values. Only booleans, and the common values
    of a public property, stand for themselves.
    """
    common = np.argsort(-holders, kind="stable")[: _COMMON_VALUES * public]
    itself = set(common[holders[common] >= SMALLEST_GROUP].tolist())
    kept: list[tuple[Literal, bool]] = []
    place, others = np.full(len(literals), -1), defaultdict(list)
    for index, literal in enumerate(literals):
        if index in itself or value_of(literal).space == XSD + "boolean":
            place[index] = len(kept)
            kept.append((literal, True))
        else:
            ordered = is_ordered(literal) and math.isfinite(_number(literal))
            others[literal._replace(text=""), ordered].append(index)
    for (blank, ordered), indices in others.items():
        numbers = {index: _number(literals[index]) for index in indices if ordered}
        for band, literal in _bands(numbers, holders, blank) if ordered else [(indices, blank)]:
            place[band] = len(kept)
            kept.append((literal, False))
    return kept, place


def _bands(
    numbers: dict[int, float], holders: Floats, blank: Literal
) -> list[tuple[list[int], Literal]]:
    """Runs of values with enough holders, each with its mean, blurred as far as its neighbours."""
    left = holders[list(numbers)].sum() + 1e-6
    held = least = max(SMALLEST_GROUP, left / _BANDS)
    if left < least:
        return []
    bands: list[list[int]] = []
    for index in sorted(numbers, key=numbers.__getitem__):
        if held >= least and left >= least:
            bands.append([])
            held = 1e-9
        bands[-1].append(index)
        held, left = held + holders[index], left - holders[index]
    means = np.array([np.average([numbers[i] for i in b], weights=holders[b]) for b in bands])
    gaps = np.diff(means, prepend=-np.inf, append=np.inf)
    gaps = np.minimum(gaps[:-1], gaps[1:]) if len(bands) > 1 else np.abs(means) / 10
    steps = 10 ** np.floor(np.log10(gaps / 2 + 1e-12))
    blurred = (np.floor(means / steps + 1e-9) + 0.5) * steps
    return [(band, _literal(x, blank)) for band, x in zip(bands, blurred.tolist(), strict=True)]


def _number(literal: Literal) -> float:
    value = value_of(literal).value
    return (value - _EPOCH).total_seconds() if isinstance(value, datetime) else float(value)


def _literal(number: float, blank: Literal) -> Literal:
    if "date" in blank.datatype or blank.datatype in _OF_ISO_TIME:
        seconds = np.clip(number, -62_135_596_800, 253_402_300_799)  # the years 1 to 9999
        text = (_EPOCH + timedelta(seconds=int(seconds))).isoformat()
        return blank._replace(text=text[_OF_ISO_TIME.get(blank.datatype, slice(None))])
    text = np.format_float_positional(number, 12, fractional=False, trim="-")
    fits = membership(blank.datatype)(blank._replace(text=text))
    return blank._replace(text=text if fits else str(int(number)))
