from itertools import count

import pytest

HEADER = """
@prefix : <http://example.org/t#> .
@prefix other: <http://example.org/other#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
<http://example.org/t> a owl:Ontology .
"""


@pytest.fixture
def turtle(tmp_path):
    """Write an ontology. `people` maps types, such as "A B", to how many individuals have them."""
    files = count()

    def write(axioms, people=None):
        numbers, lines = count(), [HEADER, axioms]
        for types, total in (people or {}).items():
            names = [name if ":" in name else f":{name}" for name in types.split()]
            lines += [f"{name} a owl:Class ." for name in names]
            lines += [f":i{next(numbers)} a {', '.join(names)} ." for _ in range(total)]
        path = tmp_path / f"ontology{next(files)}.ttl"
        path.write_text("\n".join(lines), encoding="utf-8")
        return path

    return write


@pytest.fixture
def brief():
    """Findings as text with local names, such as SubClassOf(A B)."""
    from axiomscore.axioms.vocabulary import local_name

    return lambda findings: [each.axiom.render(local_name) for each in findings]
