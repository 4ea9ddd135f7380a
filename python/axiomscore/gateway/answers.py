"""Lists of texts coming in, and findings going out, as JSON."""

import json
import math
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from axiomscore.axioms.terms import Axiom, parts_of
from axiomscore.errors import AxiomScoreError

if TYPE_CHECKING:
    from axiomscore.curation.finding import Finding, Findings
    from axiomscore.operations.workspace import Workspace

_ABOUT_A_FLAG = re.compile(r"; [^;]*(?<![^ (])--[a-z][^;]*?(?=\.?$|;)")


def texts(array: str) -> list[str]:
    found = json.loads(array)
    if not isinstance(found, list) or not set(map(type, found)) <= {str}:
        raise AxiomScoreError("malformed request: expected a JSON array of strings")
    return found


def as_json(value: object) -> bytes:
    return json.dumps(value).encode()


def without_flags(message: str) -> str:
    """Advice on options of the command line is of no use in an editor."""
    return _ABOUT_A_FLAG.sub("", message)


def listing(workspace: "Workspace", findings: "Findings", **more: object) -> bytes:
    rows = [candidate(workspace, each) for each in findings]
    return as_json({"candidates": rows, "notes": [*map(without_flags, findings.notes)], **more})


def candidate(
    workspace: "Workspace", finding: "Finding", details: Sequence[str] = ()
) -> dict[str, Any]:
    axiom, fields, groups = finding.axiom, finding._asdict(), finding.violators
    suspects = [each for group in groups for each in group.suspects]
    wrong = dict.fromkeys(x for each in suspects for x in each.statements)
    axioms = {"causes": _causes(finding), "remove": finding.remove or wrong, "add": finding.add}
    lines = [
        *details,
        *(
            f"{x.chain}: {', '.join(map(workspace.label, x.individuals))} ({x.total:,})"
            for x in groups
        ),
        *(f"Blame, for {workspace.label(x.individual)}: {x.reason}" for x in suspects[:1]),
    ]
    terms = [x for each in (axiom, *finding.causes, *finding.add) for x in parts_of(each)]
    terms += [x for group in groups for x in (*group.types, *group.individuals)]
    terms += workspace.mentioned(" ".join([finding.reason, *lines]))
    return {
        **{name: fields[name] for name in ("source", "standing")},
        **{
            name: math.nan if fields[name] is None else fields[name]
            for name in ("score", "low", "high", "confidence")
        },
        **{name: [*map(str, each)] for name, each in axioms.items()},
        "level": finding.level,
        "axiom": str(axiom),
        "kind": axiom.kind,
        "operands": axiom.operands if axiom.is_atomic else (),
        "reason": without_flags(finding.reason),
        "details": [*map(without_flags, lines)],
        "labels": {each: workspace.label(each) for each in terms if isinstance(each, str)},
    }


def _causes(finding: "Finding") -> Iterator[Axiom]:
    """Of a list of disjoint classes, only the pair that the other causes lead to is to blame."""
    for cause in finding.causes:
        others = {x for y in (finding.axiom, *finding.causes) if y != cause for x in parts_of(y)}
        pair = tuple(each for each in cause.operands if each in others)
        yield Axiom(cause.kind, pair) if cause.kind.is_disjointness and len(pair) == 2 else cause
