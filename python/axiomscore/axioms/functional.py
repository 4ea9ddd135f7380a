"""Functional syntax as trees."""

from axiomscore.axioms.tokens import END, MAX_NESTING, TOO_DEEP, Node, Tokens, Tree
from axiomscore.errors import AxiomScoreError


def functional_node(tokens: Tokens, head: str, depth: int = 0) -> Node:
    """The bracketed arguments that follow `head`."""
    if depth > MAX_NESTING:
        raise AxiomScoreError(TOO_DEEP)
    tokens.expect("(")
    args: list[Tree] = []
    while (token := tokens.next) != ")":
        if token == END:
            raise tokens.unexpected(f"')' to close {head}")
        if token == ",":  # not in the grammar, but people type it
            tokens.take()
        elif token == "(" and head == "HasKey":
            args.append(functional_node(tokens, "", depth + 1))
        else:
            leaf = tokens.leaf()
            is_head = tokens.next == "(" and token.isalpha()
            is_head &= head != "HasKey" or token.startswith(("Object", "Data", "Annotation"))
            args.append(functional_node(tokens, token, depth + 1) if is_head else leaf)
    tokens.take()
    return Node(head, args)
