"""Finite tables as sequence terms. A table is 0 wherever it has no entry."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeAlias

from proofcheck.formula.binding import bind_all, index
from proofcheck.formula.terms import INT, ZERO, Term, and_, eq, ite, var

Entries: TypeAlias = Mapping[tuple[int, ...], Term]


def _indices(arity: int) -> list[Term]:
    return [var("ijk"[place] if arity <= 3 else f"i{place}", INT) for place in range(arity)]


def table_term(entries: Entries, arity: int) -> Term:
    """A lambda that finds an entry by bisection."""
    indices = _indices(arity)
    return bind_all("lambda", indices, _lookup(entries, indices))


def _lookup(entries: Entries, indices: list[Term]) -> Term:
    if not indices:
        return entries[()]
    rows: dict[int, dict[tuple[int, ...], Term]] = {}
    for position, value in entries.items():
        rows.setdefault(position[0], {})[position[1:]] = value
    starts = sorted({*rows, *(row + 1 for row in rows)})
    pieces = [ZERO, *(_lookup(rows[start], indices[1:]) if start in rows else ZERO for start in starts)]

    def tree(first: int, last: int) -> Term:
        middle = (first + last) // 2
        if first == last:
            return pieces[first]
        return ite(indices[0] < starts[middle], tree(first, middle), tree(middle + 1, last))

    return tree(0, len(starts))


def table_entries(sequence: Term) -> Entries | None:
    """The entries of a term that `table_term` made, and None for any other sequence."""
    indices = _indices(sequence.arity)
    entries: dict[tuple[int, ...], Term] = {}

    def read(node: Term, position: tuple[int, ...], lower: int | None, upper: int | None) -> bool:
        if len(position) == len(indices):
            entries[position] = node
            return not node.free
        if node.op == "ite" and node.args[0].op == "lt":
            tested, split = node.args[0].args
            if tested is indices[len(position)] and split.op == "num" and split.sort == INT:
                at = int(split.data)
                inside = (lower is None or lower < at) and (upper is None or at < upper)
                return inside and read(node.args[1], position, lower, at) and read(node.args[2], position, at, upper)
        if lower is not None and upper == lower + 1:
            return read(node, (*position, lower), None, None)
        return node is ZERO

    return entries if read(index(sequence, *indices), (), None, None) else None


def cases_term(entries: Entries, arity: int) -> Term:
    """A lambda that lists the entries one by one, which reads better when they are few."""
    indices, body = _indices(arity), ZERO
    for position in sorted(entries, reverse=True):
        if entries[position] is not ZERO:
            body = ite(and_(*map(eq, indices, position)), entries[position], body)
    return bind_all("lambda", indices, body)
