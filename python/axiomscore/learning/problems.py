"""Learning problems as people save them: lists, Ontolearn's JSON, and DL-Learner's .conf."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from axiomscore.errors import AxiomScoreError
from axiomscore.files.inputs import PathLike, input_name, open_input

ExamplesInput: TypeAlias = os.PathLike[str] | str | Iterable[str]

_STRING = r'"(?:[^"\\\n]|\\.)*"'
_SETTING = re.compile(
    rf"(\w+(?:\.\w+)?)\s*=\s*(\{{(?:{_STRING}|[^\"}}])*\}}|\[(?:{_STRING}|[^\"\]])*\]|{_STRING})"
)


class Example(NamedTuple):
    name: str
    file: str | None = None
    line: int | None = None


class Problem(NamedTuple):
    name: str = ""
    positive: Iterable[Example] = ()
    negative: Iterable[Example] | None = None
    """None stands for all other individuals."""
    cls: str | None = None
    """A class whose members are the positive examples."""
    ignored: Iterable[str] = ()


def read_examples(source: ExamplesInput) -> list[Example]:
    """A path is a file with one individual a line. Any other text is one individual."""
    if not isinstance(source, os.PathLike):
        return [Example(str(each)) for each in ([source] if isinstance(source, str) else source)]
    with open_input("-" if str(source) == "-" else source) as opened:
        lines = [line.strip() for line in opened.text()]
        named = [
            (n, x.rstrip(",;").strip('"')) for n, x in enumerate(lines, 1) if x and x[0] != "#"
        ]
        if not named:
            raise AxiomScoreError("it names no individual")
        return [Example(name, opened.name, number) for number, name in named]


def read_problems(path: PathLike) -> list[Problem]:
    with open_input(path) as opened:
        text = opened.text().read()
        read = _from_json if text.lstrip().startswith("{") else _from_conf
        return list(read(text, input_name(path)))


def _from_json(text: str, file: str) -> Iterator[Problem]:
    try:
        content = json.loads(text)
    except (json.JSONDecodeError, RecursionError) as error:
        cause = getattr(error, "msg", "it is nested too deeply")
        raise AxiomScoreError(
            f"not valid JSON: {cause}", line=getattr(error, "lineno", None)
        ) from None
    problems = {"": content} if "positive_examples" in content else content.get("problems", content)
    if not (isinstance(problems, dict) and problems):
        raise AxiomScoreError('expected "problems", each with its "positive_examples"')
    # The strings come in the order of the text, which gives each its line.
    strings = _strings(text, file)
    for name, problem in problems.items():
        sides = {}
        for side, names in problem.items() if isinstance(problem, dict) else ():
            if side.endswith("_examples") and isinstance(names, list):
                next((x for x in strings if x.name == side), None)
                sides[side] = [
                    next((x for x in strings if x.name == y), Example(str(y), file)) for y in names
                ]
        if "positive_examples" not in sides:
            raise AxiomScoreError(f'the problem {name!r} has no list of "positive_examples"')
        yield Problem(name, sides["positive_examples"], sides.get("negative_examples") or None)


def _from_conf(text: str, file: str) -> Iterator[Problem]:
    def blanked(match: re.Match[str]) -> str:
        return match[0] if match[0][0] == '"' else "\n" * match[0].count("\n")

    text = re.sub(rf"{_STRING}|//.*|/\*[\s\S]*?\*/", blanked, text)
    settings = {
        match[1]: list(_strings(match[2], file, text.count("\n", 0, match.start(2)) + 1))
        for match in _SETTING.finditer(text)
    }
    listed = [each.name for each in settings.get("prefixes", ())]
    prefixes = dict(zip(listed[::2], listed[1::2], strict=False))

    def named(option: str) -> list[Example]:
        found = [x for key, values in settings.items() if re.fullmatch(option, key) for x in values]
        parts = ((x, *x.name.partition(":")) for x in found)
        return [
            x._replace(name=f"<{prefixes[p] + rest if p in prefixes else x.name}>")
            for x, p, _, rest in parts
        ]

    ignored = [each.name for each in named(r"\w+\.ignored\w+")]
    owners = [
        x.partition(".")[0]
        for x in settings
        if x.endswith((".positiveExamples", ".classToDescribe"))
    ]
    if not owners:
        cause = "it has no positiveExamples or classToDescribe, and is not Ontolearn's JSON either"
        raise AxiomScoreError(cause)
    for owner in owners:
        positive, negative = (
            named(rf"{owner}\.{side}Examples") for side in ("positive", "negative")
        )
        cls = next((each.name for each in named(rf"{owner}\.classToDescribe")), None)
        yield Problem(owner * (len(owners) > 1), positive, negative or None, cls, ignored)


def _strings(text: str, file: str, line: int = 1) -> Iterator[Example]:
    at = 0
    for match in re.finditer(_STRING, text):
        line, at = line + text.count("\n", at, match.start()), match.start()
        try:
            yield Example(json.loads(match[0], strict=False), file, line)
        except json.JSONDecodeError:  # a .conf has no escapes
            yield Example(match[0][1:-1], file, line)
