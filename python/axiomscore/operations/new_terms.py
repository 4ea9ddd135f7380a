"""Terms that are not in the ontology yet: as users give them, and as ROBOT takes them."""

import csv
import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from axiomscore.arguments import wrong
from axiomscore.axioms.namespaces import OBO, OBO_IN_OWL
from axiomscore.axioms.tables import as_text, read_columns
from axiomscore.errors import AxiomScoreError
from axiomscore.files.inputs import PathLike, open_input, plain_suffix
from axiomscore.files.outputs import atomic_write, check_extension
from axiomscore.files.syntax import is_ontology
from axiomscore.ontology.candidates import candidate_lines
from axiomscore.prediction.schema.texts import Entry

TermsInput: TypeAlias = PathLike | Iterable[Any]

_LABELS = ("label", "term", "name")
_LONGEST_LABEL = 1000


class NewTerm(NamedTuple):
    entry: Entry
    id: str = ""


def read_terms(terms: TermsInput) -> list[NewTerm]:
    """From a table or a list in a file, or from labels, tuples, mappings or a data frame."""
    if isinstance(terms, str | os.PathLike):
        is_table = plain_suffix(terms) in (".csv", ".tsv", ".txt")
        if not isinstance(terms, str) or terms == "-" or is_table or os.path.isfile(terms):  # noqa: PTH113
            if not (found := list(_from_file(terms))):
                raise AxiomScoreError("it holds no term", terms)
            return found
    given: Any = [terms] if isinstance(terms, str | Mapping) else terms
    if hasattr(given, "columns"):  # polars or pandas
        given = given.to_dicts() if hasattr(given, "to_dicts") else given.to_dict("records")
    return list(map(_term, given))


def write_template(path: PathLike, rows: Iterable[tuple[NewTerm, str, str]]) -> None:
    """From each term with its parent's IRI and label. ROBOT passes over a row without an ID."""
    check_extension(path, (".tsv", ".csv"))
    table, parents = [], set()
    for (entry, name), parent, label in rows:
        texts = entry.label, entry.definition, "|".join(entry.synonyms)
        table.append(
            [as_text(name), *map(as_text, texts), parent and f"'{parent}'", as_text(label)]
        )
        parents.add(parent)
    writer = csv.writer(
        text := io.StringIO(),
        delimiter="," if plain_suffix(path) == ".csv" else "\t",
        lineterminator="\n",
    )
    writer.writerow(["ID", "Label", "Definition", "Synonyms", "Parent", "Parent's label"])
    synonyms = f"A <{OBO_IN_OWL}hasExactSynonym> SPLIT=|"
    writer.writerow(["ID", "LABEL", f"A <{OBO}IAO_0000115>", synonyms, "SC %", ""])
    # In a cell, ROBOT reads an IRI whole only if it is quoted and its term has a row.
    writer.writerows([*table, *([iri, *[""] * 5] for iri in sorted(parents - {""}))])
    with atomic_write(path) as stream:
        stream.write(text.getvalue().encode())


def _from_file(path: PathLike) -> Iterator[NewTerm]:
    with open_input(path) as source:
        if is_ontology(source):
            raise AxiomScoreError("an ontology, not a table of new terms")
        records = read_columns(source, *_LABELS)
        if records is None:
            if "\t" in source.head or ("," in source.head and source.suffix == ".csv"):
                raise AxiomScoreError("the table needs a header with a column `label`", line=1)
            records = ((line, {"label": text}) for line, text in candidate_lines(source))
        for line, cells in records:
            try:
                yield _term(cells)
            except AxiomScoreError as error:
                raise error.at(None, line) from None


def _term(given: Any) -> NewTerm:
    if isinstance(given, NewTerm):
        return given
    if isinstance(given, str | tuple | list):
        parts = [given] if isinstance(given, str) else given
        given = dict(zip(("label", "definition", "synonyms"), parts, strict=False))
    if not isinstance(given, Mapping):
        raise wrong("a term", given, "a label, (label, definition), or a mapping with `label`")
    # An empty cell of a data frame is NaN or None.
    cells = {str(k).lower(): x for k, x in given.items() if isinstance(x, str | Sequence) and x}
    label = next((str(cells[name]).strip() for name in _LABELS if name in cells), "")
    if not any(map(str.isalnum, label)) or len(label) > _LONGEST_LABEL:
        raise AxiomScoreError(
            f"a term needs a label with a letter or digit, of up to {_LONGEST_LABEL:,} characters"
        )
    names = cells.get("synonyms") or cells.get("synonym") or ()
    names = re.split(r"[|;]", names) if isinstance(names, str) else names
    synonyms = tuple(filter(None, (str(name).strip() for name in names)))
    entry = Entry(label, str(cells.get("definition", "")).strip(), synonyms)
    return NewTerm(entry, str(cells.get("id", "")).strip())
