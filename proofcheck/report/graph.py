"""The dependency graph, laid out in columns: what a proof uses stands to its left."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from statistics import fmean

from proofcheck.report.model import Entry, Report

HEIGHT, PITCH, LANE_PITCH, GAP, MARGIN = 22, 30, 6, 44, 8
CHARACTER = 7.3  # the width of one, at 12 px in a monospaced font
LONGEST_LABEL = 30
SWEEPS = 6


@dataclass(eq=False, kw_only=True)
class Slot:
    """A place in a column, from `x` to the column's `end`, with its middle at `y`. A plain one is a lane for edges."""

    column: int = 0
    x: int = 0
    end: int = 0
    y: int = 0
    before: list[Slot] = field(default_factory=list)
    after: list[Slot] = field(default_factory=list)

    @property
    def width(self) -> int:
        return 0

    @property
    def pitch(self) -> int:
        return PITCH if self.width else LANE_PITCH


@dataclass(eq=False)
class Node(Slot):
    entry: Entry

    @cached_property
    def label(self) -> str:
        id = self.entry.id
        return f"{self.entry.mark} {id if len(id) <= LONGEST_LABEL else id[: LONGEST_LABEL - 1] + '…'}"

    @cached_property
    def width(self) -> int:
        return round(CHARACTER * len(self.label)) + 18


@dataclass
class Edge:
    """`repairs` marks the edge from a repair to its erratum, which is no dependency."""

    start: Node
    end: Node
    repairs: bool = False
    lanes: list[Slot] = field(default_factory=list)

    @property
    def path(self) -> str:
        """It bends only between columns, so it passes behind no node."""
        path = f"M{self.start.x + self.start.width} {self.start.y}"
        for left, right in pairwise([self.start, *self.lanes, self.end]):
            if left.y != right.y or right is self.end:
                middle = left.end + GAP // 2
                path += f"L{left.end} {left.y}C{middle} {left.y},{middle} {right.y},{right.x} {right.y}"
        return path


class Graph:
    """The chosen entries. An edge may stand for a path through others, and is left out if a longer one implies it."""

    def __init__(self, report: Report, chosen: Sequence[Entry]) -> None:
        ids = {entry.id for entry in chosen}
        nodes = {entry.id: Node(entry) for entry in report.results if entry.id in ids}
        self.nodes = list(nodes.values())
        self.edges = _dependencies(report, self.nodes)
        self.edges += [
            Edge(nodes[repair], node, repairs=True)
            for node in self.nodes
            if (repair := node.entry.repaired_by) and repair in nodes
        ]
        _choose_columns(self.nodes, self.edges)
        slots = sorted([*self.nodes, *_route(self.edges)], key=lambda slot: slot.column)
        columns = [list(column) for _, column in groupby(slots, lambda slot: slot.column)]
        _stack(columns)
        x = MARGIN
        for column in columns:
            end = x + max(slot.width for slot in column)
            for slot in column:
                slot.x, slot.end = x, end
            x = end + GAP
        self.width, self.height = x - GAP + MARGIN, max(slot.y for slot in slots) + HEIGHT // 2 + MARGIN


def _dependencies(report: Report, nodes: list[Node]) -> list[Edge]:
    """Sets of nodes are the bits of integers, which keeps this quick for thousands of lemmas."""
    bits = {node.entry.id: 1 << number for number, node in enumerate(nodes)}
    behind: dict[str, int] = {}
    for entry in report.results:
        behind[entry.id] = 0
        for used in entry.uses:
            behind[entry.id] |= behind[used] | bits.get(used, 0)
    edges = []
    for node in nodes:
        left = behind[node.entry.id]
        while left:
            latest = nodes[left.bit_length() - 1]
            edges.append(Edge(latest, node))
            left &= ~(behind[latest.entry.id] | bits[latest.entry.id])
    return edges


def _choose_columns(nodes: list[Node], edges: list[Edge]) -> None:
    """Each node as near to its first user as it can be, so that edges are short."""
    users = defaultdict(list)
    for edge in edges:
        users[edge.start].append(edge.end)
    for node in nodes:
        for user in users[node]:
            user.column = max(user.column, node.column + 1)
    for node in reversed(nodes):
        node.column = min((user.column - 1 for user in users[node]), default=node.column)


def _route(edges: list[Edge]) -> list[Slot]:
    """Lanes through the columns that edges cross. The edges from one node share theirs."""
    trunks: dict[Node, list[Slot]] = {}
    for edge in edges:
        trunk, length = trunks.setdefault(edge.start, [edge.start]), edge.end.column - edge.start.column
        while len(trunk) < length:
            trunk.append(Slot(column=trunk[-1].column + 1))
            _join(trunk[-2], trunk[-1])
        _join(trunk[length - 1], edge.end)
        edge.lanes = trunk[1:length]
    return [lane for trunk in trunks.values() for lane in trunk[1:]]


def _join(left: Slot, right: Slot) -> None:
    left.after.append(right)
    right.before.append(left)


def _stack(columns: list[list[Slot]]) -> None:
    """Move each slot towards its neighbours, column by column, to and fro; at first, to those on one side only."""
    for column in columns:
        _spread(column, dict.fromkeys(column, 0))
    for sweep in range(2 * SWEEPS):
        for column in columns[:: -1 if sweep % 2 else 1]:
            wanted = {}
            for slot in column:
                near = slot.before + slot.after if sweep >= SWEEPS else slot.after if sweep % 2 else slot.before
                wanted[slot] = fmean([other.y for other in near]) if near else slot.y
            column.sort(key=wanted.__getitem__)
            _spread(column, wanted)
    top = min(column[0].y for column in columns) - HEIGHT // 2 - MARGIN
    for column in columns:
        for slot in column:
            slot.y -= top


def _spread(column: list[Slot], wanted: Mapping[Slot, float]) -> None:
    """The nearest heights that keep the order and the pitch: neighbours that collide move as a block."""
    offsets = list(accumulate(((a.pitch + b.pitch) // 2 for a, b in pairwise(column)), initial=0))
    blocks: list[tuple[float, int]] = []
    for slot, offset in zip(column, offsets, strict=True):
        total, size = wanted[slot] - offset, 1
        while blocks and blocks[-1][0] * size > total * blocks[-1][1]:
            earlier = blocks.pop()
            total, size = total + earlier[0], size + earlier[1]
        blocks.append((total, size))
    tops = (round(total / size) for total, size in blocks for _ in range(size))
    for slot, top, offset in zip(column, tops, offsets, strict=True):
        slot.y = top + offset
