"""The tokens of functional and Manchester syntax, and the trees that both are parsed into."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple, TypeAlias

from axiomscore.axioms.namespaces import XSD
from axiomscore.axioms.terms import Literal
from axiomscore.errors import AxiomScoreError

MAX_NESTING = 100
TOO_DEEP = f"expressions nest over {MAX_NESTING} deep, which is the limit"
END = ""
PUNCTUATION = frozenset([*"(){}[],<>\"'", "<=", ">=", END])

_TOKEN = re.compile(
    r"""(?:\s+|\#.*)*+
    ( <(?![\s\d="+-])[^<>\n]*+>                       # an IRI, not the facet < or <=
    | "(?:[^"\\]++|\\[\s\S])*+"(?:@[\w-]++|\^\^)?     # a string
    | '(?:[^'\\\n]++|\\.|'(?=\w))*+'                  # a label, perhaps with an apostrophe
    | [^\s(){}\[\],<>"'][^\s(){}\[\],<>"]*+           # a name, keyword or number
    | [<>]=? | \S | \Z )""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r"""\\(["'\\])""")


class Node(NamedTuple):
    """A construct of functional syntax, by its name there. Nothing is checked or resolved yet."""

    head: str
    args: list["Tree"]


# A string is a name or a number as written. So is a literal's datatype.
Tree: TypeAlias = str | Literal | Node


def unquote(token: str) -> str:
    return _ESCAPE.sub(r"\1", token[1:-1]) if "\\" in token else token[1:-1]


def xsd_literal(text: str, datatype: str = "string", language: str = "") -> Literal:
    return Literal(text, f"<{XSD}{datatype}>", language)


class Tokens:
    """A cursor over a text's tokens. `END` follows the last one, however often it is taken."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens: list[str] = _TOKEN.findall(text)
        self._last = len(self._tokens) - 1
        self._place = 0
        self._blamed = False
        self.next = self._tokens[0]

    def take(self) -> str:
        token = self.next
        if self._place < self._last:
            self._place += 1
            self.next = self._tokens[self._place]
        return token

    def peek(self) -> str:
        """The token after the next."""
        return self._tokens[min(self._place + 1, self._last)]

    def skip(self, token: str) -> bool:
        return self.next == token and self.take() == token

    def expect(self, token: str) -> None:
        if not self.skip(token):
            raise self.unexpected(repr(token) if token else "the end")

    def name(self) -> str:
        if self.next in PUNCTUATION:
            raise self.unexpected("a name")
        return self.take()

    def leaf(self) -> str | Literal:
        """A name or a quoted literal."""
        token = self.name()
        if token[0] != '"':
            return token
        end = token.rindex('"') + 1
        text, rest = unquote(token[:end]), token[end:]
        if rest == "^^":
            return Literal(text, self.name())
        return xsd_literal(text, language=rest[1:].lower())

    def unexpected(self, wanted: str) -> AxiomScoreError:
        self._blamed = True
        if self.next in ('"', "'", "<"):
            return AxiomScoreError(f"a {self.next} is never closed")
        found = repr(self.next[:80]) if self.next else "the end"
        return AxiomScoreError(f"expected {wanted}, found {found}")

    @contextmanager
    def placing_errors(self) -> Iterator[None]:
        """Give an error in the block the line that the cursor has reached."""
        try:
            yield
        except AxiomScoreError as error:
            # Unless the next token is at fault, it is what was just taken.
            place = self._place if self._blamed else max(self._place - 1, 0)
            start = next(islice(_TOKEN.finditer(self._text), place, None)).start(1)
            raise AxiomScoreError(error.cause, line=self._text.count("\n", 0, start) + 1) from None
