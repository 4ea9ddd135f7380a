"""Documents in functional syntax."""

from collections.abc import Iterator

from pyoxigraph import Quad

from axiomscore.axioms.functional import functional_node
from axiomscore.axioms.tokens import END, Tokens
from axiomscore.errors import AxiomScoreError
from axiomscore.ontology.syntaxes.mapping import Mapper


def parse_functional(text: str, mapper: Mapper) -> Iterator[Quad]:
    tokens = Tokens(text)
    with tokens.placing_errors():
        while tokens.skip("Prefix"):
            tokens.expect("(")
            words = [tokens.name()]
            while tokens.next != ")":
                words.append(tokens.name())
            if not words[-1].startswith("<"):
                raise AxiomScoreError("a prefix is declared like Prefix(ex:=<http://example.org/>)")
            tokens.take()
            mapper.prefixes["".join(words[:-1]).rstrip(":=")] = words[-1][1:-1]
        # Prefixes and then bare axioms are a handy list of candidates.
        enclosed = tokens.skip("Ontology")
        if enclosed:
            tokens.expect("(")
            names = []
            while tokens.next != ")" and tokens.peek() != "(":
                names.append(tokens.name())
            mapper.header(*names)
        while tokens.next not in (")", END):
            mapper.axiom(functional_node(tokens, tokens.name()))
            yield from mapper.quads()
        if enclosed:
            tokens.expect(")")
        tokens.expect(END)
    yield from mapper.quads(at_end=True)
