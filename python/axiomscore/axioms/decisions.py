"""The decisions file: what a curator has accepted or rejected. See docs/reference/decisions.md."""

import csv
import io
import os
import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple, NoReturn, TypeAlias

from filelock import FileLock, Timeout

from axiomscore.arguments import wrong
from axiomscore.axioms.decision_rows import COLUMNS, FORMAT, read_rows
from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.names import Names
from axiomscore.axioms.parse import parse_stated
from axiomscore.axioms.tables import as_text
from axiomscore.axioms.terms import Axiom, render
from axiomscore.axioms.unscored import FORMS, kind_named
from axiomscore.axioms.vocabulary import Signature
from axiomscore.errors import AxiomScoreError
from axiomscore.files.inputs import PathLike, plain_suffix
from axiomscore.files.outputs import DECISIONS_TITLE, Content, atomic_write

LOCK_SECONDS = 60
_IRI = re.compile(r'[A-Za-z][A-Za-z0-9+.-]*:[^\x00-\x20<>"]+')
_ANY = "*"
_DIGESTS_A_LINE = 100  # a spreadsheet cuts a long cell short


class Verdict(StrEnum):
    ACCEPT = "accept"
    REJECT = "reject"
    REJECT_BRANCH = "reject-branch"
    """Also rejects the same axiom type between any terms under those named."""

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise AxiomScoreError(f"unknown verdict {value!r}; choose from {', '.join(cls)}")


class Topic(StrEnum):
    """What a verdict is on: adding the axiom, a fault found in it, or a change that mends one."""

    SUGGEST = "suggest"
    AUDIT = "audit"
    REMOVE = "remove"
    ADD = "add"
    """Unlike a suggestion, it may be unsafe until the removal that it goes with is made."""

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise AxiomScoreError(f"unknown finding {value!r}; choose from {', '.join(cls)}")


class Decision(NamedTuple):
    axiom: Axiom
    verdict: Verdict
    note: str = ""
    topic: Topic = Topic.SUGGEST
    violators: frozenset[str] | None = frozenset()
    """Digests of what was seen; None if that is unknown, as in format 1. A change has the digest
    of the axiom whose fault it mends."""
    extra: tuple[tuple[str, str], ...] = ()
    """The name and the cell of each column that the user has added."""


DecisionsInput: TypeAlias = PathLike | Iterable[Decision] | None
_Held: TypeAlias = dict[tuple[str, Topic], Decision]


def digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


def accepted(decisions: Iterable[Decision], *topics: Topic) -> list[Axiom]:
    return [x.axiom for x in decisions if x.verdict is Verdict.ACCEPT and x.topic in topics]


def standing(
    earlier: Iterable[Decision], new: Iterable[Decision], forget: Iterable[Axiom]
) -> list[Decision]:
    """The earlier decisions, less the forgotten and the changes of faults that are decided anew."""
    forgotten = {part.ordered() for axiom in forget for part in axiom.parts()}
    faults = {
        digest(str(x)) for x in forgotten.union(x.axiom for x in new if x.topic is Topic.AUDIT)
    }
    return [
        each
        for each in earlier
        if each.axiom not in forgotten
        and (each.topic is Topic.AUDIT or faults.isdisjoint(each.violators or ()))
    ]


def read_decisions(source: DecisionsInput) -> list[Decision]:
    """One decision for each pair, sorted. A file that does not exist yet holds none."""
    held = _read(Path(source)) if isinstance(source, str | os.PathLike) else _keyed(source or ())
    return [held[key] for key in sorted(held)]


def record(
    path: PathLike, decisions: Iterable[Decision] = (), forget: Iterable[Axiom] = ()
) -> None:
    """Add or replace decisions, and forget others. Concurrent writers take turns."""
    added = _keyed(decisions)
    target = Path(path).resolve()
    if not target.parent.is_dir():
        raise AxiomScoreError("cannot write: no such folder", path)
    try:
        # The file itself is replaced on each write, so the lock has to be on another.
        with FileLock(target.with_name(f".{target.name}.lock"), timeout=LOCK_SECONDS):
            held = _keyed(standing(_read(Path(path)).values(), added.values(), forget))
            for key, new in added.items():
                held[key] = new._replace(extra=new.extra or held.get(key, new).extra)
            text = io.StringIO()
            delimiter = "," if plain_suffix(path) == ".csv" else "\t"
            csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(
                lines(held.values())
            )
            with atomic_write(path, Content.DECISIONS) as stream:
                stream.write(text.getvalue().encode())
    except Timeout:
        raise AxiomScoreError(f"another program has held it for {LOCK_SECONDS} s", path) from None


def _keyed(decisions: Iterable[Decision]) -> _Held:
    held = {}
    for each in decisions:
        if not isinstance(each, Decision):
            raise wrong("a decision", each, "the path of a decisions file")
        tidy = each._replace(verdict=Verdict(each.verdict), note=" ".join(each.note.split()))
        for part in map(Axiom.ordered, each.axiom.parts()):
            held[str(part), each.topic] = tidy._replace(axiom=part)
    return held


def lines(decisions: Iterable[Decision]) -> Iterator[list[str]]:
    """The cells of a decisions file, from its two heading lines on."""
    held = _keyed(decisions)
    more = list(dict.fromkeys(name for each in held.values() for name, _ in each.extra))
    yield from ([f"{DECISIONS_TITLE}{FORMAT}"], COLUMNS + more)
    for key in sorted(held):
        axiom, verdict, note, topic, violators, extra = held[key]
        left, *rest = (x if isinstance(x, str) else render(x) for x in axiom.operands)
        right = " ".join(map(render, axiom.operands[1:])) if rest[1:] else "".join(rest)
        left, right = (re.sub(r"^_:[\w-]+$", r"<\g<0>>", cell) for cell in (left, right))
        if "\n" in left + right or "\r" in left + right:
            raise AxiomScoreError("an axiom with a line break cannot be recorded")
        _axiom(axiom.kind, left, right)  # what could not be read back must not be written
        cells = [dict(extra).get(name, "") for name in more]
        digests = [_ANY] if violators is None else sorted(violators)
        for start in range(0, len(digests) or 1, _DIGESTS_A_LINE):
            seen = " ".join(digests[start : start + _DIGESTS_A_LINE])
            yield [verdict, topic, axiom.kind, left, right, as_text(note), seen, *cells]


def _read(path: Path) -> _Held:
    held: _Held = {}
    for line, cells, extra in read_rows(path) if path.exists() else ():
        try:
            for key, new in _keyed([_decision(cells)._replace(extra=extra)]).items():
                old = held.setdefault(key, new)
                if old.verdict != new.verdict:
                    raise AxiomScoreError("an earlier line gives this axiom another verdict")
                seen = new.violators.union(old.violators or ()) if new.violators else old.violators
                held[key] = old._replace(violators=seen, extra=old.extra or new.extra)
        except AxiomScoreError as error:
            raise error.at(path, line) from None
    return held


def _decision(cells: dict[str, str]) -> Decision:
    topic, kind, seen = Topic(cells["finding"].lower()), cells["type"], cells.get("violators")
    unknown = seen == _ANY or (topic is Topic.AUDIT and seen is None)
    return Decision(
        _axiom(kind_named(kind) if kind in FORMS else Kind(kind), cells["left"], cells["right"]),
        Verdict(cells["verdict"].lower()),
        re.sub("^'(?=[=+@-])", "", cells.get("note", "")),
        topic,
        None if unknown else frozenset((seen or "").split()),
    )


def _axiom(kind: Kind, *cells: str) -> Axiom:
    """A cell holds a bare IRI, or else functional syntax."""
    operands = tuple(filter(None, cells))
    if len(operands) == len(kind.sorts) and all(map(_IRI.fullmatch, operands)):
        return Axiom(kind, operands)
    if bare := [cell for cell in operands if not (_IRI.fullmatch(cell) or "<" in cell)]:
        raise AxiomScoreError(f"{bare[0]!r} is not a full IRI")
    text = " ".join(f"<{cell}>" if _IRI.fullmatch(cell) else cell for cell in operands)
    return parse_stated(f"{kind}({text})", Names(Signature()).allowing_unknown())
