"""Which part of a formula's text each expression was made for, as `encode --stats` asks."""

from collections.abc import Iterable

from gridproof.logic.bools import Global, Truth
from gridproof.logic.ints import Constant, IntVar
from gridproof.logic.node import Node


class Origins:
    """Nothing is kept unless they are `wanted`."""

    def __init__(self) -> None:
        self.wanted = False
        self.texts: dict[Node, str] = {}

    def note(self, made: Iterable[Node], text: str) -> None:
        """These, and what they are made of, belong to this text unless they belong to another."""
        waiting = list(made)
        while waiting:
            node = waiting.pop()
            if node not in self.texts and not isinstance(node, Truth | Constant | IntVar):
                self.texts[node] = text
                waiting += () if isinstance(node, Global) else node.parts

    def pass_on(self, old: Iterable[Node], new: Iterable[Node]) -> None:
        """Each of the new expressions has taken the place of an old one."""
        for before, after in zip(old, new) if self.wanted else ():
            if before in self.texts:
                self.note([after], self.texts[before])
