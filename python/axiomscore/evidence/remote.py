"""Type sets grouped and counted by a SPARQL endpoint."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from pyoxigraph import NamedNode

from axiomscore.axioms.terms import THING
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.endpoint import Endpoint
from axiomscore.ontology.facts import own_types
from axiomscore.progress import track

_LOOKUP = 1000
MOST_RELATIONS = 10_000


def _by_individual(pattern: str) -> str:
    """Each ?x with its ?types, and a ?sum of their hashes: GROUP_CONCAT keeps no order."""
    return f"""{{
        SELECT ?x (STR(SUM(?hash)) AS ?sum) (GROUP_CONCAT(STR(?t); SEPARATOR='>') AS ?types)
        WHERE {{
            {{ SELECT DISTINCT ?x ?t WHERE {{ {pattern} }} }}
            BIND(STRDT(SUBSTR(REPLACE(SHA1(STR(?t)), '[a-f]', ''), 1, 15),
                <http://www.w3.org/2001/XMLSchema#integer>) AS ?hash)
        }} GROUP BY ?x }}"""


class RemoteTypes:
    def __init__(self, url: str) -> None:
        self._endpoint = Endpoint(url)
        self._known: set[str] = set()
        self._sizes = Counter[str]()
        self._sums = defaultdict[frozenset[str] | None, list[tuple[str, frozenset[str]]]](list)
        self._named_graphs = self._has_named_graphs()
        self._typed = f"{self._match('?x a ?t')} FILTER(isIRI(?t))"

    def relations(self, properties: Sequence[str]) -> int:
        """How many statements have one of these predicates, up to `MOST_RELATIONS`."""
        total = 0
        for start in range(0, len(properties), _LOOKUP):
            found = _among("?p", properties[start : start + _LOOKUP], self._match("?x ?p ?y"))
            some = f"SELECT DISTINCT ?x ?p ?y WHERE {{ {found} }} LIMIT {MOST_RELATIONS}"
            total += self._count(f"SELECT (COUNT(*) AS ?n) WHERE {{ {some} }}")
        return min(total, MOST_RELATIONS)

    def read(self, known: Sequence[str]) -> tuple[list[tuple[str, str]], Counter[frozenset[str]]]:
        """The (name, type) pairs of the known names, and how many others have each type set.

        An individual that local files also describe must be counted once, with all its types.
        """
        groups, pairs = self._groups(), []
        for start in track(range(0, len(known), _LOOKUP), "Asking the endpoint"):
            found = _by_individual(_among("?x", known[start : start + _LOOKUP], self._typed))
            pattern = f"SELECT (MD5(STR(?x)) AS ?key) ?x ?types WHERE {found}"
            for row in self._endpoint.pages("?x ?types", pattern):
                types = frozenset(row["types"].split(">"))
                groups[types] -= 1
                pairs += [(row["x"], iri) for iri in types]
                self._known.add(row["x"])
        if -groups:
            raise self._endpoint.error("its data changed while it was being counted")
        return pairs, +groups

    def members(self, types: list[str], page: int) -> Iterator[str]:
        """The individuals with just these types, other than blank nodes and the known ones."""
        for total, stated in self._sums[own_types([THING, *types])]:
            rarest = min(sorted(stated), key=self._sizes.__getitem__)
            having = f"{{ {self._match('?x a ?rarest', '?h')} }} {self._typed}"
            found = _by_individual(_among("?rarest", [rarest], having))
            pattern = f"""SELECT (MD5(STR(?x)) AS ?key) ?x
                WHERE {{ {found} FILTER(isIRI(?x) && ?sum = '{total}') }}"""
            rows = self._endpoint.pages("?x", pattern, page + len(self._known))
            yield from (row["x"] for row in rows if row["x"] not in self._known)

    def _groups(self) -> Counter[frozenset[str]]:
        """The type sets, checked against counts that the server makes in another way."""
        left = self._count(f"SELECT (COUNT(DISTINCT ?x) AS ?n) WHERE {{ {self._typed} }}")
        groups = Counter[frozenset[str]]()
        pattern = f"""SELECT (?sum AS ?key) (SAMPLE(?types) AS ?list) (COUNT(*) AS ?n)
            WHERE {_by_individual(self._typed)} GROUP BY ?sum"""
        for row in self._endpoint.pages("?list ?n", pattern):
            types, count = frozenset(row["list"].split(">")), self._number(row["n"])
            groups[types] += count
            self._sizes.update(dict.fromkeys(types, count))
            self._sums[own_types(types)].append((row["key"], types))
            left -= count
            if left <= 0:
                break
        pattern = f"""SELECT (MD5(STR(?t)) AS ?key) ?t (COUNT(DISTINCT ?x) AS ?n)
            WHERE {{ {self._typed} }} GROUP BY ?t"""
        sizes = {row["t"]: self._number(row["n"]) for row in self._endpoint.pages("?t ?n", pattern)}
        if left or sizes != self._sizes:
            raise self._endpoint.error(
                "its counts do not add up, so they are partial or its data is changing; "
                "raise its limits, or give a dump of the data as a file"
            )
        return groups

    def _has_named_graphs(self) -> bool:
        """Whether they hold types that the default graph lacks. Often it is their union."""
        if self._endpoint.picks_graphs:
            return False
        hidden = "GRAPH ?g { ?x a ?t } FILTER NOT EXISTS { ?x a ?t }"
        try:
            return bool(self._endpoint.select(f"SELECT ?x WHERE {{ {hidden} }} LIMIT 1"))
        except AxiomScoreError as error:
            # Blazegraph refuses the word GRAPH when it is set up without named graphs.
            if not re.search("(?i)triples mode|QuadsOperation", error.cause):
                raise
            return False

    def _match(self, triple: str, graph: str = "?g") -> str:
        named = f" UNION {{ GRAPH {graph} {{ {triple} }} }}"
        return f"{{ {triple} }}{named}" if self._named_graphs else triple

    def _count(self, query: str) -> int:
        rows = self._endpoint.select(query)
        return self._number(rows[0].get("n", "") if rows else "")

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
            # SPARQL has no escape for it, yet lenient servers hold such IRIs.
            hashed.append(f"'{hashlib.md5(iri.encode(), usedforsecurity=False).hexdigest()}'")
    if written:
        branches.append(f"{{ VALUES {variable} {{ {' '.join(written)} }} {pattern} }}")
    if hashed:
        branches.append(f"{{ {pattern} FILTER(MD5(STR({variable})) IN ({', '.join(hashed)})) }}")
    return " UNION ".join(branches)
