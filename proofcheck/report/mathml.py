"""LaTeX as MathML that is safe to embed, and that wraps: a browser never breaks a line inside one <math>."""

from __future__ import annotations

import html
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, groupby, pairwise
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

# An author's own symbol is raw LaTeX, which could otherwise bring in a link or a style.
_ATTRIBUTES = frozenset(
    {"accent", "columnalign", "fence", "form", "linethickness", "mathvariant", "maxsize", "minsize", "scriptlevel"}
    | {"stretchy", "width"}
)
# A line breaks after one of these: outside as many brackets as it can, and then after one of the earliest kind.
_BREAKS = ("∧∨⇒⇔:≔⟺", "=≠<≤>≥↦", "+−,")
_OPENING, _CLOSING = frozenset("([{⌊⌈"), frozenset(")]}⌋⌉")
_LONG = 28  # characters, past which a formula or a bracket may be broken
_SPACED = {":": 'lspace="0.1em" rspace="0.35em"', "mod": 'lspace="0.25em" rspace="0.25em"', "≔": ""}
_TIGHT = ("min", "max", "exp", "log", "∀", "∃", "…")


@cache
def to_mathml(latex: str) -> str | None:
    """None if the LaTeX cannot be read."""
    try:
        (row,) = convert_to_element(latex.replace(":=", "≔").replace(r":\Leftrightarrow", "⟺"))
    except Exception:  # the converter's errors share no base class
        return None
    return _wrapped(list(_flattened(row)))


def _text(element: Element) -> str:
    return html.unescape("".join(element.itertext()))


def _flattened(row: Element) -> Iterator[Element]:
    for child in row:
        is_bracket = child.tag == "mrow" and len(child) > 2 and child[0].get("fence") and child[-1].get("fence")
        if is_bracket and len(_text(child)) > _LONG:
            for fence in (child[0], child[-1]):
                fence.set("minsize", "1.6em")
                fence.set("maxsize", "1.6em")
            yield from _flattened(child)
        else:
            yield child


def _wrapped(parts: list[Element]) -> str:
    depths = accumulate((_text(part) in _OPENING) - (_text(part) in _CLOSING) for part in parts)
    breaks = {
        end: (depth, kind)
        for end, ((part, following), depth) in enumerate(zip(pairwise(parts), depths, strict=False), 1)
        for kind in range(len(_BREAKS))
        if _breaks(part, kind) and not _breaks(following, 0)
    }
    if not breaks or sum(len(_text(part)) for part in parts) <= _LONG:
        # The empty row keeps the spacing of an operator that ends the piece.
        return f"<math>{_row(parts)}<mrow></mrow></math>"
    best = min(breaks.values())
    ends = [0, *(end for end, rank in breaks.items() if rank == best), len(parts)]
    return "".join(f"<span>{_wrapped(parts[start:end])}</span>" for start, end in pairwise(ends))


def _breaks(part: Element, kind: int) -> bool:
    return not len(part) and len(text := _text(part)) == 1 and text in _BREAKS[kind]


def _row(parts: list[Element]) -> str:
    return "".join(map(_written, parts))


def _written(element: Element) -> str:
    tag, text = element.tag, _text(element)
    if tag == "mrow" and len(element) > 1:
        # The converter spells a name out letter by letter, and browsers know no italic variant.
        variants = [key for key, _ in groupby(child.get("mathvariant") for child in element if child.tag != "mn")]
        if variants in (["normal"], ["italic"]) and all(not len(child) for child in element):
            style = ' class="italic"' if variants == ["italic"] else ""
            return f"<mi{style}>{html.escape(text)}</mi>"
    if tag == "mrow" and len(element) == 1:
        return _written(element[0])
    if not len(element) and text == "⟺":
        return '<mo lspace="0.3em" rspace="0.3em">:⇔</mo>'
    if not len(element) and text in _SPACED:
        return f"<mo {_SPACED[text]}>{text}</mo>"
    if not len(element) and text in _TIGHT:
        return f'<mi mathvariant="normal">{text}</mi>'
    if tag == "msubsup" and _text(element[0]) in ("∑", "∏"):
        tag = "munderover"
    attributes = "".join(f' {key}="{html.escape(value)}"' for key, value in element.items() if key in _ATTRIBUTES)
    return f"<{tag}{attributes}>{_row(list(element)) if len(element) else html.escape(text)}</{tag}>"
