"""Seeded synthetic ontologies, individuals, scores and candidates of any size."""

from pathlib import Path

import numpy as np

from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.namespaces import OWL, RDF, RDFS
from axiomscore.ontology.ontology import Ontology

BASE = "http://example.org/"
SHAPES = ("tree", "deep", "flat", "many parents", "many type sets")
_CHAIN = 300


def write_ontology(path: Path, shape: str, classes: int) -> Path:
    """A child's label is its parent's last words and one more; the top classes are disjoint."""
    rng, labels = np.random.default_rng(0), [""]
    with path.open("w") as out:
        for term in range(1, classes + 1):
            parents = {(term - 1) // 6}
            if shape == "deep":
                parents = {term - 1 if term % _CHAIN else 0}
            elif shape == "flat":
                parents = {0}
            elif shape == "many parents" and term > 42:
                parents.update(rng.integers(term // 8, term // 5, size=2).tolist())
            words = [f"w{rng.integers(classes // 4)}x", *labels[min(parents)].split()[:3]]
            labels.append(" ".join(words))
            out.write(f"<{BASE}C{term}> <{RDF}type> <{OWL}Class> .\n")
            out.write(f'<{BASE}C{term}> <{RDFS}label> "{labels[term]}" .\n')
            for parent in sorted(parents - {0}):
                out.write(f"<{BASE}C{term}> <{RDFS}subClassOf> <{BASE}C{parent}> .\n")
        if shape in ("tree", "many type sets"):
            out.write(f"<{BASE}C1> <{OWL}disjointWith> <{BASE}C2> .\n")
    return path


def write_individuals(path: Path, shape: str, classes: int, individuals: int) -> Path:
    """Each has a class (three for many type sets), and a relation that depends on it."""
    rng = np.random.default_rng(0)
    types = 1 + (classes * rng.random((individuals, 3 if shape == "many type sets" else 1)) ** 2)
    with path.open("w") as out:
        for index, terms in enumerate(types.astype(int).tolist()):
            out.writelines(f"<{BASE}i{index}> <{RDF}type> <{BASE}C{term}> .\n" for term in terms)
            out.write(f"<{BASE}i{index}> <{BASE}p{terms[0] % 20}> <{BASE}i{index // 3}> .\n")
    return path


def write_scores(path: Path, kb: Ontology, count: int) -> Path:
    """SubClassOf axioms, half of them related, scored by relation, ancestry and noise."""
    rng, hierarchy, iris = np.random.default_rng(0), kb.hierarchy, kb.classes.iris
    related = rng.choice(np.column_stack(hierarchy.ancestors.nonzero()), count // 2)
    pairs = np.vstack([rng.permuted(related, axis=1), rng.integers(len(iris), size=related.shape)])
    level = hierarchy.ancestors @ rng.normal(0, 0.1, len(iris))
    scores = np.where(hierarchy.below(*pairs.T), 0.8, -0.6) + level[pairs].sum(axis=1)
    scores = np.clip(scores + rng.normal(0, 0.1, len(pairs)), -1, 1)
    with path.open("w") as out:
        out.write("axiom,score\n")
        for (left, right), score in zip(pairs.tolist(), scores.tolist(), strict=True):
            out.write(f"{Kind.SUBCLASS}(<{iris[left]}> <{iris[right]}>),{score:.4f}\n")
    return path


def write_candidates(path: Path, kb: Ontology, count: int, kind: Kind = Kind.SUBCLASS) -> Path:
    iris = kb.classes.iris
    pairs = np.random.default_rng(1).integers(len(iris), size=(count, 2)).tolist()
    with path.open("w") as out:
        out.writelines(f"{kind}(<{iris[a]}> <{iris[b]}>)\n" for a, b in pairs)
    return path
