"""Which move to try next.

A move is promising if it has never been tried with one of the facts that hold now. Most turns go to new
ground, and then to the promising move whose way from the start has run the most script, which pushes the
story on. The others go to any promising move, which finds the branches that were left behind.
"""

import heapq
import itertools
import random
from collections import deque
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from core.analysis.explore.facts import INSIDE, PLACE, atoms
from core.analysis.explore.moves import START, Move
from core.analysis.explore.pilot import Pilot, Position, Standing, asked_a_question

_SHARE_OF_WANDERING = 0.2
_EVERYWHERE = ("wait", "button", "screen")
_MOST_STATES = 20_000
_TRIES_BEFORE_A_KEY_IS_DULL = 12


@dataclass(slots=True, eq=False)
class Node:
    """A state, with the first way found to it. `facts` and `progress` are sets, as the bits of a number."""

    position: Position
    facts: int
    progress: int
    pioneer: bool
    """It was the first to meet some fact or statement."""
    untried: set[Move]
    successors: set["Node"] = field(default_factory=set)
    leads_out: bool = False
    """A move from here ends the game, or goes where the search does not follow."""


class Search:
    def __init__(self, pilot: Pilot, chance: random.Random) -> None:
        self.nodes: list[Node] = []
        self._pilot = pilot
        self._chance = chance
        self._bits: dict[Hashable, int] = {}
        self._by_facts: dict[int, Node] = {}
        self._tried_with: dict[Hashable, int] = {}
        self._idle_tries: dict[Move, int] = {}
        self._order = itertools.count()
        self._ahead: list[tuple[tuple[bool, int, bool], int, Node, Move]] = []
        self._anywhere: list[tuple[Node, Move]] = []
        self._dull: deque[tuple[Node, Move]] = deque()

    def positions(self) -> Iterator[Position]:
        """Each position as it is reached. It ends when there is nothing left to try."""
        start = self._pilot.play(None, START)
        assert start
        yield start
        self._arrive(None, start)
        while choice := self._choose():
            node, move = choice
            node.untried.remove(move)
            context = self._context(node, move)
            self._tried_with[context] = self._tried_with.get(context, 0) | node.facts
            reached = self._pilot.play(node.position, move)
            if reached:
                yield reached
                if move.says_yes and asked_a_question(reached):
                    self._offer(node, move._replace(says_yes=False))
                self._arrive(node, reached)

    def traps(self) -> list[Node]:
        """States from which every move has been tried, all the way, and none leads on or back."""
        sources: dict[Node, list[Node]] = {node: [] for node in self.nodes}
        for node in self.nodes:
            for successor in node.successors:
                sources[successor].append(node)
        free = [node for node in self.nodes if node.untried or node.leads_out]
        if not any(node.leads_out for node in self.nodes):
            # In a game without an ending, whatever can still return to the start is no trap.
            free += self.nodes[:1]
        known = set(free)
        while free:
            fresh = set(sources[free.pop()]) - known
            known |= fresh
            free += fresh
        return [
            node for node in self.nodes if node not in known and any(each in known for each in sources[node])
        ]

    def _arrive(self, source: Node | None, reached: Position) -> None:
        restless, known = self._pilot.restless, len(self._bits)
        facts = self._mask(
            a for fact in reached.facts.items() if fact[0] not in restless for a in atoms(*fact)
        )
        node = self._by_facts.get(facts)
        if reached.standing is not Standing.WAITING or (node is None and len(self.nodes) == _MOST_STATES):
            if source:
                source.leads_out = True
            return
        if node is None:
            progress = (source.progress if source else 0) | self._mask(iter(reached.statements))
            node = self._by_facts[facts] = Node(reached, facts, progress, len(self._bits) > known, set())
            self.nodes.append(node)
            self._pilot.shelve(reached)
            for move in self._chance.sample(reached.moves, len(reached.moves)):
                self._offer(node, move)
        if source:
            source.successors.add(node)
            tries = self._idle_tries.get(reached.move, 0)
            # Time passes during any move, so a change of state alone does not show that it did something.
            stayed = all(
                reached.facts.get(each) == source.position.facts.get(each) for each in (PLACE, INSIDE)
            )
            self._idle_tries[reached.move] = tries + 1 if stayed and tries >= 0 else -1

    def _offer(self, node: Node, move: Move) -> None:
        node.untried.add(move)
        fresh = node.pioneer or self._context(node, move) not in self._tried_with
        # Waiting comes after everything else that can be done there, as it may let a deadline pass.
        rank = (not fresh or move.kind == "wait", -node.progress.bit_count(), move.kind == "wait")
        heapq.heappush(self._ahead, (rank, -next(self._order), node, move))
        if move.kind != "wait":
            self._anywhere.append((node, move))

    def _choose(self) -> tuple[Node, Move] | None:
        while self._ahead:
            if self._anywhere and self._chance.random() < _SHARE_OF_WANDERING and (choice := self._wander()):
                return choice
            _, _, node, move = heapq.heappop(self._ahead)
            if self._promising(node, move):
                return node, move
            if move in node.untried:
                self._dull.append((node, move))
        while self._dull:
            node, move = self._dull.popleft()
            if move in node.untried:
                return node, move
        return None

    def _wander(self) -> tuple[Node, Move] | None:
        anywhere = self._anywhere
        while anywhere:
            index = self._chance.randrange(len(anywhere))
            anywhere[index], anywhere[-1] = anywhere[-1], anywhere[index]
            if self._promising(*(choice := anywhere.pop())):
                return choice
        return None

    def _promising(self, node: Node, move: Move) -> bool:
        never_led_anywhere = self._idle_tries.get(move, 0) >= _TRIES_BEFORE_A_KEY_IS_DULL
        if move not in node.untried or (
            never_led_anywhere and not node.pioneer and move.kind in ("key", "screen")
        ):
            return False
        news = node.facts & ~self._tried_with.get(self._context(node, move), 0)
        if move.kind == "wait":
            # It costs a hundred other moves, and time passes alike everywhere.
            news &= ~self._mask(atoms(PLACE, node.position.facts[PLACE]))
        return bool(news)

    def _context(self, node: Node, move: Move) -> Hashable:
        """What a move does depends most on where it is made, unless it is offered everywhere."""
        facts = node.position.facts
        return move, None if move.kind in _EVERYWHERE else facts[PLACE], facts.get(INSIDE)

    def _mask(self, items: Iterator[Hashable]) -> int:
        bits = self._bits
        return sum(1 << bits.setdefault(item, len(bits)) for item in items)
