"""A block of N-Triples or N-Quads as columns of tokens.

Polars splits the plain lines. Any other goes to the RDF parser, which alone says what is malformed.
"""

from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import Any, NamedTuple

import numpy as np
import polars as pl
import pyoxigraph

from axiomscore.arrays import Ids, Mask
from axiomscore.errors import AxiomScoreError
from axiomscore.ontology.expressions import literal_of
from axiomscore.ontology.packed import token
from axiomscore.ontology.syntaxes.rdf import good_lines, parse_rdf

_IRI = r'<[a-zA-Z][a-zA-Z0-9+.-]*:[^<>"\\\x00-\x20]*>'
_NODE = rf"{_IRI}|_:[a-zA-Z0-9]+"
_TEXT = r'"(?:[^"\\\x00-\x1f]|\\["\\nrt])*"'
_TERM = rf"^(?:{_NODE}|{_TEXT}(?:\^\^{_IRI}|@[a-z]+(?:-[a-z0-9]+)*)?)$"
_STRING = "^^<http://www.w3.org/2001/XMLSchema#string>"
_FIELDS = ("subject", "predicate", "object", "dot", "more")
_FORM = pyoxigraph.RdfFormat.N_QUADS


class Lines(NamedTuple):
    """Each column holds a number for each triple, into `terms` or `predicates`."""

    subject: Ids
    predicate: Ids
    object: Ids
    terms: pl.Series
    predicates: pl.Series
    size: int
    """How many lines there are."""
    bad: list[int]
    """The malformed lines, from 0."""
    cause: str
    """What is wrong with the first."""


def distinct(tokens: pl.Series) -> tuple[pl.Series, Ids]:
    """The distinct tokens in the order of their hashes, and which one each is."""
    hashes, bits = hashed(tokens), len(tokens).bit_length()
    # Sorting the places within the hashes' last bits is several times quicker than argsort.
    keys = np.sort(hashes >> bits << bits | np.arange(len(tokens), dtype=np.uint64))
    order, keys = (keys & (1 << bits) - 1).astype(np.uint32), keys >> bits
    fresh = np.diff(keys, prepend=~keys[:1]) != 0
    numbers = np.empty(len(order), np.int32)
    numbers[order] = np.cumsum(fresh, dtype=np.int32) - 1
    found = tokens.gather(order[fresh])
    if not found.gather(numbers).equals(tokens):  # two share those of its bits
        both = pl.DataFrame({"hash": hashes, "token": tokens}).to_struct()
        numbers = both.rank("dense").to_numpy().astype(np.int32) - 1
        found = tokens.gather(np.unique(numbers, return_index=True)[1])
    return found, numbers


def _few(tokens: pl.Series) -> tuple[pl.Series, Ids]:
    found = tokens.unique().sort()
    return found, tokens.cast(pl.Enum(found)).to_physical().to_numpy().astype(np.int32)


def hashed(tokens: pl.Series) -> Ids:
    return tokens.hash().to_numpy()


def read_lines(text: bytes, scope: str) -> Lines:
    """`text` ends with a line break. Blank nodes get names that begin with `scope`."""
    size = len(table := _split(text))
    predicates, predicate = _few(table["predicate"])
    terms, numbers = distinct(pl.concat([table["subject"], table["object"]]))
    subject, value = numbers.reshape(2, -1)
    is_term = _mask(terms.str.contains(_TERM))
    is_plain = (is_term & ~_mask(terms.str.starts_with('"')))[subject] & is_term[value]
    is_plain &= _mask(predicates.str.contains(f"^{_IRI}$"))[predicate]
    if is_plain.all() and not terms.str.starts_with("_").any():
        return Lines(subject, predicate, value, terms, predicates, size, [], "")

    odd, lines = np.flatnonzero(~is_plain).tolist(), text.split(b"\n")
    bad, cause, rest = list[int](), "", b"".join(lines[at] + b"\n" for at in odd)
    try:
        rows = [*_parsed(rest)]
    except AxiomScoreError as error:
        rows = [*_parsed(b"".join(good_lines(BytesIO(rest), _FORM, "file:/", bad)))]
        cause = error.cause
    parsed = pl.DataFrame(rows, schema=table.schema, orient="row")
    table = pl.concat([table.filter(is_plain), parsed])
    nodes = pl.concat([table["subject"], table["object"]])
    nodes = nodes.zip_with(~nodes.str.starts_with("_"), f"_:d{scope}" + nodes.str.slice(2))
    (predicates, predicate), (terms, numbers) = _few(table["predicate"]), distinct(nodes)
    subject, value = numbers.reshape(2, -1)
    return Lines(
        subject, predicate, value, terms, predicates, size, [odd[x - 1] for x in bad], cause
    )


def _split(text: bytes) -> pl.DataFrame:
    """A row for each line. The object is empty unless the line has the usual spaces and dot."""
    count = int(np.count_nonzero(np.frombuffer(text, np.uint8) == ord("\n")))
    with suppress(pl.exceptions.PolarsError):  # such as bytes that are not UTF-8
        table = pl.read_csv(
            b" ".join([b"x"] * len(_FIELDS)) + b"\n" + text,
            separator=" ",
            quote_char=None,
            new_columns=_FIELDS,
            infer_schema=False,
            truncate_ragged_lines=True,
        )
        is_whole = table["dot"].eq_missing(".") & table["more"].is_null()
        is_whole &= ~table["object"].str.starts_with('"').fill_null(True)
        if len(table) == count:
            table = table.select(_FIELDS[:3]).fill_null("").rechunk()
            if not is_whole.all():  # a literal has spaces of its own, or a graph follows
                rows = (~is_whole).arg_true()
                rest = pl.read_lines(text).to_series().gather(rows).str.splitn(" ", 3).struct[2]
                rest = rest.zip_with(rest.str.ends_with(" ."), pl.Series([""])).str.head(-2)
                rest = rest.str.replace(f" {_IRI}$", "").str.strip_suffix(_STRING)
                table = table.with_columns(table["object"].scatter(rows, rest.fill_null("")))
            return table
    return pl.DataFrame({name: [""] * count for name in _FIELDS[:3]})


def _parsed(text: bytes) -> Iterator[tuple[str, str, str]]:
    for quad in parse_rdf(BytesIO(text), _FORM, "file:/", {}, rename=False):
        if type(quad.object) is not pyoxigraph.Triple:
            yield _token(quad.subject), _token(quad.predicate), _token(quad.object)


def _token(term: Any) -> str:
    if type(term) is pyoxigraph.Literal:
        return token(literal_of(term))
    return token(f"_:{term.value}" if type(term) is pyoxigraph.BlankNode else term.value)


def _mask(series: pl.Series) -> Mask:
    return series.to_numpy()
