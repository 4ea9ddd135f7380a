"""The decisions file: the findings that a curator has accepted or rejected."""

import csv
import io
import os
import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple, NoReturn, TypeAlias

from filelock import FileLock, Timeout

from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.terms import Axiom
from axiomscore.errors import AxiomScoreError
from axiomscore.files.outputs import Content, atomic_write

FORMAT = 1
LOCK_SECONDS = 60
_TITLE = "# axiomscore decisions, format "
_COLUMNS = ["verdict", "finding", "type", "left", "right", "note"]
_FINDINGS = ("suggest", "audit")
_IRI = re.compile(r'[A-Za-z][A-Za-z0-9+.-]*:[^\x00-\x20<>"]+')


class Verdict(StrEnum):
    ACCEPT = "accept"
    REJECT = "reject"
    REJECT_BRANCH = "reject-branch"
    """Also rejects the same axiom type between any terms under the two named."""

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise AxiomScoreError(f"unknown verdict {value!r}; choose from {', '.join(cls)}")


class Decision(NamedTuple):
    axiom: Axiom
    verdict: Verdict
    note: str = ""
    audit: bool = False
    """It settles a finding of `audit`, and so says nothing about an axiom to add."""


DecisionsInput: TypeAlias = str | os.PathLike[str] | Iterable[Decision] | None
_Key: TypeAlias = tuple[Axiom, bool]


def named_pairs(axiom: Axiom) -> Iterator[Axiom]:
    """The axiom as the file holds it: pairs of named terms, in order if symmetric."""
    for operand in axiom.operands:
        if not isinstance(operand, str):
            raise AxiomScoreError("a decision is about named terms, not class expressions")
        if not _IRI.fullmatch(operand):
            raise AxiomScoreError(f"{operand!r} is not a full IRI")
    for _, pair in axiom.parts():
        yield Axiom(axiom.kind, tuple(sorted(pair, key=str)) if axiom.kind.symmetric else pair)


def read_decisions(source: DecisionsInput) -> list[Decision]:
    """One decision for each pair, sorted. A file that does not exist yet holds none."""
    if isinstance(source, str | os.PathLike):
        held = _read(Path(source))
    else:
        held = dict(_keyed(source or ()))
    return [held[key] for key in sorted(held)]


def record(
    path: str | os.PathLike[str], decisions: Iterable[Decision] = (), forget: Iterable[Axiom] = ()
) -> None:
    """Add or replace decisions, and forget others. Concurrent writers take turns."""
    added = dict(_keyed(decisions))
    forgotten = {pair for axiom in forget for pair in named_pairs(axiom)}
    target = Path(path).resolve()
    if not target.parent.is_dir():
        raise AxiomScoreError("cannot write: no such folder", path)
    try:
        # The file itself is replaced on each write, so the lock has to be on another.
        with FileLock(target.with_name(f".{target.name}.lock"), timeout=LOCK_SECONDS):
            held = {key: old for key, old in _read(Path(path)).items() if key[0] not in forgotten}
            with atomic_write(path, Content.DECISIONS) as stream:
                stream.write(_text(held | added).encode())
    except Timeout:
        raise AxiomScoreError(f"another program has held it for {LOCK_SECONDS} s", path) from None


def _keyed(decisions: Iterable[Decision]) -> Iterator[tuple[_Key, Decision]]:
    for axiom, verdict, note, audit in decisions:
        for pair in named_pairs(axiom):
            yield (pair, audit), Decision(pair, Verdict(verdict), " ".join(note.split()), audit)


def _text(held: dict[_Key, Decision]) -> str:
    text = io.StringIO()
    table = csv.writer(text, delimiter="\t", lineterminator="\n")
    table.writerows([[f"{_TITLE}{FORMAT}"], _COLUMNS])
    for key in sorted(held):
        axiom, verdict, note, audit = held[key]
        table.writerow([verdict, _FINDINGS[audit], axiom.kind, *axiom.operands, note])
    return text.getvalue()


def _read(path: Path) -> dict[_Key, Decision]:
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except FileNotFoundError:
        return {}
    except UnicodeDecodeError:
        raise AxiomScoreError("a decisions file must be UTF-8 text", path) from None
    held: dict[_Key, Decision] = {}
    titled = False
    for number, line in enumerate(lines, 1):
        try:
            cells = [cell.strip() for cell in next(csv.reader([line], delimiter="\t"), [])]
            if not any(cells) or [cell.lower() for cell in cells if cell] == _COLUMNS:
                continue
            if not titled:
                _check_title(cells[0])
                titled = True
                continue
            for key, decision in _keyed([_decision(cells)]):
                if held.setdefault(key, decision).verdict != decision.verdict:
                    raise AxiomScoreError("an earlier line gives this axiom another verdict")
        except (AxiomScoreError, csv.Error) as error:
            raise AxiomScoreError(str(error), path, number) from None
    return held


def _check_title(title: str) -> None:
    if not title.startswith(_TITLE):
        raise AxiomScoreError(f"not a decisions file: it must begin with '{_TITLE}{FORMAT}'")
    if (found := title.removeprefix(_TITLE)) != str(FORMAT):
        raise AxiomScoreError(f"this version reads decisions of format {FORMAT}, not {found!r}")


def _decision(cells: list[str]) -> Decision:
    if cells[0].startswith(("<<<<<<<", "=======", ">>>>>>>")):
        raise AxiomScoreError("an unresolved merge conflict")
    if len(cells) < 5 or any(cells[6:]) or cells[0].lower() in _COLUMNS:
        raise AxiomScoreError(f"expected just these columns, between tabs: {', '.join(_COLUMNS)}")
    verdict, finding = (cell.lower() for cell in cells[:2])
    kind, left, right, *note = cells[2:]
    if finding not in _FINDINGS:
        raise AxiomScoreError(f"unknown finding {finding!r}; choose from {', '.join(_FINDINGS)}")
    axiom = Axiom(Kind(kind), (left, right))
    return Decision(axiom, Verdict(verdict), " ".join(note), finding == "audit")
