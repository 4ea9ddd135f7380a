"""What a slow search of the whole ontology proposed, kept for later versions and later runs."""

import hashlib
import json
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from axiomscore import __version__
from axiomscore.axioms.kinds import Source
from axiomscore.axioms.names import Names
from axiomscore.axioms.parse import parse_stated
from axiomscore.curation.finding import Finding, Standing
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.evidence import Evidence
from axiomscore.files.outputs import atomic_write

_PLAIN = "reason", "score", "support", "counterexamples", "confidence"


class Kept(NamedTuple):
    schema: str
    data: str
    """Digests of what was searched. With other data, the counts in the rows no longer hold."""
    rows: list[Finding]
    """Before any decision or check of safety."""

    def save(self, path: Path) -> None:
        rows = [
            {name: getattr(each, name) for name in (*_PLAIN, "standing", "source")}
            | {"axiom": str(each.axiom), "digests": sorted(each.digests)}
            | {"remove": [*map(str, each.remove)], "add": [*map(str, each.add)]}
            for each in self.rows
        ]
        with atomic_write(path) as stream:
            stream.write(json.dumps([__version__, self.schema, self.data, rows]).encode())


@lru_cache(maxsize=2)
def digests(evidence: Evidence) -> tuple[str, str]:
    kb, said = evidence.kb, evidence.kb.assertions
    sizes = [(iri, n) for iri, n in zip(kb.classes.iris, evidence.sizes.tolist(), strict=True) if n]
    data = ascii((sizes, said.types, said.relations, said.values, said.same))
    return kb.fingerprint + kb.label_fingerprint, hashlib.sha256(data.encode()).hexdigest()


def read_kept(path: Path, names: Names) -> Kept | None:
    """None if the file is missing, damaged or of another release: searching again replaces it."""

    def finding(row: dict[str, Any]) -> Finding:
        return Finding(
            parse_stated(row["axiom"], names),
            Standing(row["standing"]),
            source=row["source"] and Source(row["source"]),
            digests=frozenset(row["digests"]),
            remove=tuple(parse_stated(each, names) for each in row["remove"]),
            add=tuple(parse_stated(each, names) for each in row["add"]),
            **{name: row[name] for name in _PLAIN},
        )

    try:
        version, schema, data, rows = json.loads(path.read_bytes())
        return Kept(schema, data, [*map(finding, rows)]) if version == __version__ else None
    except (OSError, ValueError, KeyError, TypeError, AxiomScoreError):
        return None
