"""Type sets grouped and counted by a SPARQL endpoint."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from pyoxigraph import NamedNode

from axiomscore.axioms.terms import THING
from axiomscore.evidence.endpoint import Endpoint
from axiomscore.evidence.facts import ANY_INDIVIDUAL
from axiomscore.progress import track

_LOOKUP = 1000
_TYPED = "?x a ?t FILTER(isIRI(?t))"
_TYPES = "(GROUP_CONCAT(STR(?t); SEPARATOR='>') AS ?types)"

# GROUP_CONCAT lists types in any order, so individuals are grouped by a sum of their types' hashes.
_GROUPS = f"""
SELECT ?key (SAMPLE(?types) AS ?list) (COUNT(*) AS ?n) WHERE {{
  SELECT ?x (STR(SUM(?hash)) AS ?key) {_TYPES} WHERE {{
    {{ SELECT DISTINCT ?x ?t WHERE {{ {_TYPED} }} }}
    BIND(<http://www.w3.org/2001/XMLSchema#integer>(
      SUBSTR(REPLACE(SHA1(ENCODE_FOR_URI(STR(?t))), '[a-f]', ''), 1, 15)) AS ?hash)
  }} GROUP BY ?x
}} GROUP BY ?key"""
_SIZES = f"""
SELECT (MD5(ENCODE_FOR_URI(STR(?t))) AS ?key) ?t (COUNT(DISTINCT ?x) AS ?n)
WHERE {{ {_TYPED} }} GROUP BY ?t"""


class RemoteTypes:
    def __init__(self, url: str) -> None:
        self._endpoint = Endpoint(url)
        self._taken: set[str] = set()

    def read(self, known: Sequence[str]) -> tuple[list[tuple[str, str]], Counter[frozenset[str]]]:
        """The (name, type) pairs of the known names, and how many others have each type set.

        An individual that local files also describe must be counted once, with all its types.
        """
        groups, pairs = self._groups(), []
        for start in track(range(0, len(known), _LOOKUP), "Asking the endpoint"):
            inner = _among("?x", known[start : start + _LOOKUP], _TYPED)
            pattern = f"""SELECT (MD5(ENCODE_FOR_URI(STR(?x))) AS ?key) ?x {_TYPES}
                WHERE {{ SELECT DISTINCT ?x ?t WHERE {{ {inner} }} }} GROUP BY ?x"""
            for row in self._endpoint.pages("?x ?types", pattern):
                types = frozenset(row["types"].split(">"))
                groups[types] -= 1
                pairs += [(row["x"], iri) for iri in types]
                self._taken.add(row["x"])
        if -groups:
            raise self._endpoint.error("its data changed while it was being counted")
        return pairs, +groups

    def members(self, types: list[str], page: int) -> Iterator[str]:
        """The individuals with just these types, other than blank nodes and the known ones."""
        own = [iri for iri in types if iri != THING]
        having = [_among(f"?t{n}", [iri], f"?x a ?t{n}") for n, iri in enumerate(own)] or [_TYPED]
        allowed = ", ".join(f"'{_md5(iri)}'" for iri in (*own, *ANY_INDIVIDUAL))
        pattern = f"""SELECT DISTINCT (MD5(ENCODE_FOR_URI(STR(?x))) AS ?key) ?x WHERE {{
            {" ".join(having)} FILTER(isIRI(?x))
            FILTER NOT EXISTS {{
                ?x a ?other FILTER(MD5(ENCODE_FOR_URI(STR(?other))) NOT IN ({allowed})) }} }}"""
        rows = self._endpoint.pages("?x", pattern, page + min(len(self._taken), 100))
        return (row["x"] for row in rows if row["x"] not in self._taken)

    def _groups(self) -> Counter[frozenset[str]]:
        """The type sets, checked against counts that the server makes in another way."""
        rows = self._endpoint.select(f"SELECT (COUNT(DISTINCT ?x) AS ?n) WHERE {{ {_TYPED} }}")
        left = self._number(rows[0].get("n", "") if rows else "")
        groups, sizes = Counter[frozenset[str]](), Counter[str]()
        for row in self._endpoint.pages("?list ?n", _GROUPS):
            types, count = frozenset(row["list"].split(">")), self._number(row["n"])
            groups[types] += count
            sizes.update(dict.fromkeys(types, count))
            left -= count
            if left <= 0:
                break
        counted = {r["t"]: self._number(r["n"]) for r in self._endpoint.pages("?t ?n", _SIZES)}
        if left or sizes != counted:
            raise self._endpoint.error(
                "its counts do not add up, so they are partial or its data is changing; "
                "raise its limits, or give a dump of the data as a file"
            )
        return groups

    def _number(self, text: str) -> int:
        if not (text.isdecimal() and len(text) < 16):
            raise self._endpoint.error(f"it gave {text!r} for a count")
        return int(text)


def _among(variable: str, iris: Sequence[str], pattern: str) -> str:
    """The pattern with the variable confined to these IRIs, none of which can alter the query."""
    written, hashed, branches = [], [], []
    for iri in iris:
        try:
            written.append(str(NamedNode(iri)))
        except ValueError:
            # SPARQL has no way to write it, yet lenient servers hold such IRIs.
            hashed.append(f"'{_md5(iri)}'")
    if written:
        branches.append(f"{{ VALUES {variable} {{ {' '.join(written)} }} {pattern} }}")
    if hashed:
        test = f"MD5(ENCODE_FOR_URI(STR({variable}))) IN ({', '.join(hashed)})"
        branches.append(f"{{ {pattern} FILTER({test}) }}")
    return " UNION ".join(branches)


def _md5(text: str) -> str:
    """Of the percent-encoded text, since servers differ in how they hash all but ASCII."""
    return hashlib.md5(quote(text, safe="").encode(), usedforsecurity=False).hexdigest()
