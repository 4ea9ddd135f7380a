"""The one row that sources, checks, `review` and editors all deal in."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from enum import StrEnum
from typing import Any, NamedTuple, NoReturn

from axiomscore.axioms.decisions import digest
from axiomscore.axioms.kinds import Source
from axiomscore.axioms.terms import Axiom
from axiomscore.errors import AxiomScoreError
from axiomscore.rows import Rows

RECOMMENDED = 0.9
UNTRACED = "not traced one by one"
"""The chain of the last group of violators, where they are too many to explain each."""


class Standing(StrEnum):
    SUGGESTED = "suggested"
    """Its confidence is at least `RECOMMENDED`."""
    QUESTION = "question"
    """Safe to add, but with too little behind it to recommend."""
    BLOCKED = "blocked"
    """Likely true, but unsafe until a few individuals are fixed."""
    VIOLATED = "violated"
    UNSATISFIABLE = "unsatisfiable"
    CYCLE = "cycle"
    EQUIVALENT = "equivalent"
    """Two classes are entailed to be, and nobody has said so."""
    OBSOLETE = "obsolete"
    UNDESCRIBED = "undescribed"
    SAME_DEFINITION = "same-definition"
    SAME_LABEL = "same-label"
    ORPHAN = "orphan"
    REDUNDANT = "redundant"
    MISPLACED = "misplaced"
    DUPLICATE = "duplicate"
    # An axiom that was asked about stands as the hierarchy has it, if that can tell.
    OPEN = "open"
    ENTAILED = "entailed"
    CONTRADICTED = "contradicted"
    UNCHECKED = "unchecked"
    """Of a suggestion: its safety is unknown. In an audit: the axiom was followed only in part."""


class Level(StrEnum):
    """How sure a finding of an audit is, the surest first."""

    ERROR = "error"
    WARNING = "warning"
    QUESTION = "question"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise AxiomScoreError(f"unknown level {value!r}; choose from {', '.join(cls)}")

    @property
    def and_above(self) -> "list[Level]":
        return [*Level][: [*Level].index(self) + 1]


LEVELS = {
    **dict.fromkeys(
        (Standing.VIOLATED, Standing.UNSATISFIABLE, Standing.CYCLE, Standing.EQUIVALENT),
        Level.ERROR,
    ),
    **dict.fromkeys(
        (
            *(Standing.OBSOLETE, Standing.UNDESCRIBED, Standing.SAME_DEFINITION),
            *(Standing.SAME_LABEL, Standing.ORPHAN, Standing.REDUNDANT),
        ),
        Level.WARNING,
    ),
    **dict.fromkeys((Standing.MISPLACED, Standing.DUPLICATE), Level.QUESTION),
}
"""In the order of an audit."""


class Suspect(NamedTuple):
    """What is likeliest to be wrong in one individual's clash."""

    individual: str
    statements: tuple[Axiom, ...]
    reason: str


class Violators(NamedTuple):
    """Individuals with the same asserted types that speak against an axiom."""

    types: tuple[str, ...]
    total: int
    individuals: Sequence[str]
    """The first few of them."""
    chain: str
    """How their types lead to the clash."""
    suspects: tuple[Suspect, ...] = ()

    def kind(self, name: Callable[[str], str]) -> str:
        """The words that follow their number."""
        types = " + ".join(map(name, self.types)) or "nothing"
        return "others" if self.chain == UNTRACED else f"typed {types}"

    def naming(self, individuals: Iterable[str]) -> "Violators":
        names = dict.fromkeys(individuals)
        suspects = tuple(each for each in self.suspects if each.individual in names)
        return self._replace(individuals=tuple(names), suspects=suspects)


class Finding(NamedTuple):
    axiom: Axiom
    """An unsatisfiable class C is SubClassOf(C owl:Nothing)."""
    standing: Standing
    reason: str
    score: float | None = None
    source: Source | None = None
    support: int | None = None
    counterexamples: int | None = None
    group: str | None = None
    """The parent that two disjoint siblings share."""
    violators: tuple[Violators, ...] = ()
    label: str = ""
    """The axiom with labels."""
    low: float | None = None
    """With `high`, the 90% interval of a predicted score."""
    high: float | None = None
    confidence: float | None = None
    """The chance that a curator accepts a suggestion, or that a question finds a fault."""
    clues: tuple[str, Mapping[str, float]] | None = None
    """The family of weights that gave the confidence, and what they were applied to."""
    is_root: bool = False
    """Of a fault: it is a cause of others, and follows from none."""
    digests: Set[str] = frozenset()
    """What a decision remembers it by: one for each violator, or for each term at fault."""
    causes: tuple[Axiom, ...] = ()
    """The axioms and facts that together make a fault; for violators, those of the first."""
    remove: tuple[Axiom, ...] = ()
    """With `add`, the change to the ontology that would mend a fault, if one is known."""
    add: tuple[Axiom, ...] = ()

    def __repr__(self) -> str:
        return f"<{self.standing or 'Finding'}: {self.label or self.axiom}; {self.reason}>"

    @property
    def level(self) -> Level | None:
        """None for what is no finding of an audit."""
        return LEVELS.get(self.standing)

    @property
    def is_question(self) -> bool:
        return self.standing is Standing.QUESTION


class Findings(Rows[Finding]):
    """The findings, best first."""

    def __init__(
        self,
        rows: Iterable[Finding] = (),
        blocked: Iterable[Finding] = (),
        notes: Sequence[str] = (),
        unchecked: Iterable[Finding] = (),
        left_out: Sequence[str] = (),
    ) -> None:
        fields = ("axiom", "label", "standing", "score", "source", "support", "counterexamples")
        super().__init__(
            rows, (*fields, "reason", "violators", "causes", "confidence", "level", "remove", "add")
        )
        self.blocked = Rows(blocked, self.fields)
        self.unchecked = Rows(unchecked, self.fields)
        """The axioms that an audit could not follow in full."""
        self.left_out = list(left_out)
        """What the inputs hold that was not read, and could change the findings."""
        self.notes = list(dict.fromkeys(notes))
        """What was checked, which terms were covered, and where the evidence is thin."""


def fault(
    axiom: Axiom, standing: Standing, reason: str, terms: Iterable[str] = ("",), **fields: Any
) -> Finding:
    """A decision on it holds until the axiom has another fault, or other `terms` share this one."""
    digests = frozenset(digest(f"{standing} {term}") for term in terms)
    return Finding(axiom.ordered(), standing, reason, digests=digests, **fields)


def proposal(
    axiom: Axiom, reason: str, confidence: float, source: Source, **fields: Any
) -> Finding:
    """A candidate that has yet to go through the pipeline."""
    confidence = float(f"{confidence:.3g}")
    standing = Standing.SUGGESTED if confidence >= RECOMMENDED else Standing.QUESTION
    return Finding(
        axiom.ordered(), standing, reason, source=source, confidence=confidence, **fields
    )
