"""Fit the weights in python/axiomscore/prediction/weights.json. It needs the public data.

Name `suggest` or `audit` to fit only those, or `relations` for characteristics and restrictions.
"""

import json
import sys
from collections.abc import Iterable
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).with_name("benchmarks")))
import corpus
import misplacing
from fitting import MINED, fitted_weights, judged_rows, placements

from axiomscore.prediction import confidence
from axiomscore.prediction.schema.choice import Examples, fitted
from axiomscore.prediction.schema.exercises import exercises
from axiomscore.prediction.schema.parents import FIRMNESS, ParentRanker
from axiomscore.prediction.schema.schema import Schema

# None of those on which placing is measured.
TEACHERS = (
    *("schema.org", "OEO", "db100k", "MONDO", "wine", "ntn", "biopax", "people-pets"),
    *("pizza, bare", "photography, bare"),
)
SLIP_TEACHERS = ("schema.org", "OEO", "db100k", "food", "mesh", "so", "po", "envo", "eco")
FROM_EACH = 500


def priors() -> Iterable[tuple[str, dict[str, float]]]:
    """For the features that are listed already. They are all that a small ontology has."""
    schemas = [Schema(corpus.ontology(corpus.FITTED[name].path)) for name in TEACHERS]
    tasks = zip(*map(exercises, schemas), strict=True)
    for task, names, lessons in zip(
        ("placing", "adding"), ParentRanker(schemas[-1]).names, tasks, strict=True
    ):
        kept, parts = list(confidence.WEIGHTS[task]), []
        for each in map(Examples.join, lessons):
            each = each.take(np.random.default_rng(0).permutation(len(each.open))[:FROM_EACH])
            parts.append(each._replace(features=each.features[:, :, [*map(names.index, kept)]]))
        weights = fitted(Examples.join(parts), np.zeros(len(kept)), FIRMNESS)
        yield task, {name: round(float(x), 2) for name, x in zip(kept, weights, strict=True)}


if __name__ == "__main__":
    parts = sys.argv[1:] or ["suggest", "audit"]
    if "suggest" in parts:
        confidence.WEIGHTS.update(list(priors()))
        confidence.WEIGHTS.update(fitted_weights([*judged_rows(), *placements()]))
    if "relations" in parts:
        rows = [x for x in judged_rows(corpus.RELATED) if x.family in MINED]
        confidence.WEIGHTS.update(fitted_weights(rows))
    if "audit" in parts:
        confidence.WEIGHTS["slip"] = misplacing.slip_prior(map(misplacing.release, SLIP_TEACHERS))
        confidence.WEIGHTS["removed"] = misplacing.removal_weights()
        confidence.WEIGHTS.update(fitted_weights(list(misplacing.judged_parents())))
    target = Path(confidence.__file__).with_name("weights.json")
    target.write_text(json.dumps(confidence.WEIGHTS, indent=2) + "\n", "utf-8")
