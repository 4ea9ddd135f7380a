"""Groups of similar individuals, and the features that mark each."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from sklearn.metrics import silhouette_score

from axiomscore.arrays import Ids
from axiomscore.axioms.terms import Term
from axiomscore.individuals.context import Context

SAMPLE = 2000
_MOST_CLUSTERS = 20
_MARKS = 3


def find_clusters(context: Context, count: int | None, seed: int) -> Ids:
    """The cluster of each individual, largest first. Without a count, the silhouette picks one.

    Ward's method clusters a sample, and everyone joins the nearest individual in it.
    """
    sample = np.random.default_rng(seed).permutation(context.profile_of)[:SAMPLE]
    profiles, first, place = np.unique(sample, return_index=True, return_inverse=True)
    if len(profiles) == 1:
        return np.zeros_like(context.profile_of)
    among = []
    least, nearest = np.full(context.profiles, np.inf), np.zeros(context.profiles, dtype=np.int64)
    for block, distances in context.blocks(profiles):
        among.append(distances[:, profiles])
        closer = distances.min(axis=0) < least
        least[closer] = distances.min(axis=0)[closer]
        nearest[closer] = block[distances.argmin(axis=0)[closer]]
    between = np.concatenate(among)[np.ix_(place, place)]
    tree = linkage(squareform(between, checks=False), "ward")

    def quality(clusters: int) -> float:
        cut = fcluster(tree, clusters, "maxclust")
        if not 1 < cut.max() < len(cut):
            return -1
        return float(silhouette_score(between, cut, metric="precomputed"))

    cut = fcluster(tree, count or max(range(2, _MOST_CLUSTERS + 1), key=quality), "maxclust")
    clusters = cut[first][np.searchsorted(profiles, nearest)][context.profile_of]
    ranked: Ids = np.argsort(np.argsort(-np.bincount(clusters), kind="stable"))[clusters]
    return ranked


def marks(context: Context, individuals: Ids) -> list[tuple[Term, float, float]]:
    """The features most typical of some individuals, with their shares among them and outside."""
    total, counts = context.members.shape[0], context.members[individuals].sum(axis=0)
    inside = counts / len(individuals)
    outside = (np.rint(context.priors * total) - counts) / max(total - len(individuals), 1)
    best = np.argsort(outside - inside, kind="stable")[:_MARKS]
    return [
        (context.features[column], float(inside[column]), float(outside[column]))
        for column in best[inside[best] > outside[best]].tolist()
    ]
