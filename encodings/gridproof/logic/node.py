"""What all expressions share: they form a graph that back ends walk from the leaves up."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence

from gridproof.clock import pulse


class Node:
    """An expression. Nodes are told apart by identity, so a node used twice is encoded once."""

    __slots__ = ()

    @property
    def parts(self) -> Sequence[Node]:
        return ()


def leaves_first(root: Node, done: Container[Node]) -> Iterator[Node]:
    """Each node under `root` that is not in `done`, after its parts.

    The caller adds each node to `done` as it gets it. There is no recursion, since a walk of
    many steps makes a deep graph.
    """
    stack = [root]
    while stack:
        node = stack[-1]
        if node in done:
            stack.pop()
        elif waiting := [part for part in node.parts if part not in done]:
            stack += reversed(waiting)
        else:
            pulse()
            yield stack.pop()
