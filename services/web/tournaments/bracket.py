"""Where each table of a bracket goes in its drawing, and the lines that join them."""

import textwrap
from collections.abc import Mapping, Sequence
from itertools import chain, groupby, takewhile
from statistics import fmean
from typing import NamedTuple
from unicodedata import east_asian_width

from msgspec.structs import replace

from turnlog.domain.tournament.seating.bracket import Slot
from turnlog.domain.tournament.seating.layout import THIRD_PLACE

WHOLE = 256
"""A bracket of up to so many tables is drawn on one page."""
_STRIP = 32
_NARROWEST = 200
_WIDEST = 330
_BESIDE_A_NAME = 66
"""The room for a seed and a place."""
_SMALL = 10 / 14
ROW = 26
CAPTION = 18
_ACROSS = 32
_ACROSS_WHERE_LINES_CROSS = 96
_DOWN = 12
_TITLE = 34


class Box(NamedTuple):
    slot: Slot
    x: int
    y: int
    """The top of its first seat. Its caption stands above that."""

    @property
    def height(self) -> int:
        return ROW * len(self.slot.seats)


class Drawing(NamedTuple):
    width: int
    height: int
    boxes: list[Box]
    lines: list[str]
    """SVG paths, from a table to each seat that it sends somebody on to."""
    titles: list[tuple[str, int]]
    box_width: int
    labels: dict[str, list[tuple[str, int | None]]]
    """Each entrant's name in one line or two, each with the width to squeeze it to if it is too long."""
    row: int = ROW


class Part(NamedTuple):
    """As much of a bracket as one page draws."""

    number: int
    title: str
    slots: Sequence[Slot]
    names: list[str]


def bracket_parts(slots: Sequence[Slot], names: Mapping[str, str]) -> list[Part]:
    """A large bracket is cut across into runs of columns, and each run into strips that feed themselves."""
    strips = [("", slots)] if len(slots) <= WHOLE else []
    for losers in () if strips else (False, True):
        side = sorted((s for s in slots if (s.side == "losers") == losers), key=lambda slot: slot.column)
        columns = [list(column) for _, column in groupby(side, lambda slot: slot.column)]
        while columns:
            count = -(-len(columns[0]) // _STRIP)
            run = list(takewhile(lambda column: len(column) >= count, columns))  # noqa: B023
            del columns[: len(run)]
            for index, strip in enumerate(_strips(run, count)):
                title = " to ".join(dict.fromkeys((strip[0].name, strip[-1].name)))
                strips.append((title + (f", section {index + 1} of {count}" if count > 1 else ""), strip))
    return [
        Part(number, title, strip, [names[s.entrant] for slot in strip for s in slot.seats if s.entrant])
        for number, (title, strip) in enumerate(strips, 1)
    ]


def _strips(columns: Sequence[Sequence[Slot]], count: int) -> list[list[Slot]]:
    """A table goes with the one that its winner goes on to, where that is among these."""
    strip_of: dict[str, int] = {}
    for column in reversed(columns):
        for index, slot in enumerate(column):
            onward = slot.feeds[0].slot if slot.feeds and slot.advancing == 1 else ""
            strip_of[slot.id] = strip_of.get(onward, index * count // len(column))
    strips: list[list[Slot]] = [[] for _ in range(count)]
    for slot in chain(*columns):
        strips[strip_of[slot.id]].append(slot)
    return strips


def _text_width(text: str) -> int:
    """A generous guess, in pixels at the usual size: the server does not know the reader's font."""
    return sum(
        14 if char in "MWmw@" or east_asian_width(char) in "WF" else 10 if char.isupper() else 8
        for char in text
    )


def _label(name: str, room: int) -> list[tuple[str, int | None]]:
    """A name is never cut, since two might then read alike."""
    if _text_width(name) <= room:
        return [(name, None)]
    first = textwrap.wrap(name, len(name) * 3 // 5 + 1)[0]
    lines = (first, name.strip()[len(first) :].strip())
    return [(line, room if _text_width(line) * _SMALL > room else None) for line in lines]


def draw_bracket(slots: Sequence[Slot], names: Mapping[str, str]) -> Drawing:
    shown = {seat.entrant: names[seat.entrant] for slot in slots for seat in slot.seats if seat.entrant}
    longest = max(map(_text_width, shown.values()), default=0)
    wide = min(max(_NARROWEST, longest + _BESIDE_A_NAME), _WIDEST)
    labels = {entrant: _label(name, wide - _BESIDE_A_NAME) for entrant, name in shown.items()}
    if {"winners", "losers"} <= {slot.side for slot in slots}:
        # The losers begin a round later, but are drawn from the left edge too, which saves a column.
        last = max(slot.column for slot in slots if slot.side == "winners")
        finals = min((slot.column for slot in slots if slot.side == "final"), default=last)
        moved = ("losers", "final") if finals - 1 > last else ("losers",)
        slots = [replace(slot, column=slot.column - (slot.side in moved)) for slot in slots]
    upper = [slot for slot in slots if slot.side != "losers"]
    lower = [slot for slot in slots if slot.side == "losers"]
    boxes: dict[str, Box] = {}
    titles, top = [], 0
    crossing = any(slot.advancing > 1 for slot in slots)
    across = _ACROSS_WHERE_LINES_CROSS if crossing else _ACROSS
    for title, band in (("Winners' bracket", upper), ("Losers' bracket", lower)):
        if upper and lower:
            titles.append((title, top + _TITLE // 2))
            top += _TITLE
        if band:
            placed = _place(band, top, min(slot.column for slot in slots), wide + across)
            boxes |= placed
            top = max(box.y + box.height for box in placed.values()) + 2 * _DOWN
    width = max((box.x for box in boxes.values()), default=0) + wide + 1
    return Drawing(
        width, top - _DOWN, list(boxes.values()), _lines(boxes, wide, across), titles, wide, labels
    )


def _place(band: Sequence[Slot], top: int, first_column: int, pitch: int) -> dict[str, Box]:
    """Each table stands level with those that feed it, or as near below as there is room."""
    placed: dict[str, Box] = {}

    def level(slot: Slot) -> float:
        feeders = [placed[seat.source] for seat in slot.seats if seat.source in placed]
        return fmean(box.y + box.height / 2 for box in feeders) - ROW * len(slot.seats) / 2 if feeders else 0

    for column, together in groupby(sorted(band, key=lambda slot: slot.column), lambda slot: slot.column):
        free = top + CAPTION
        for slot in sorted(together, key=level):
            box = Box(slot, 1 + (column - first_column) * pitch, max(free, round(level(slot))))
            placed[slot.id], free = box, box.y + box.height + _DOWN + CAPTION
    return placed


def _lines(boxes: dict[str, Box], wide: int, across: int) -> list[str]:
    """A loser's way on gets no line: it would cross everything, and the seat names where it is from."""
    lines = []
    for box in boxes.values():
        for index, seat in enumerate(box.slot.seats):
            source = boxes.get(seat.source or "")
            if source is None or (box.slot.side == "losers" and source.slot.side != "losers"):
                continue
            if box.slot.name == THIRD_PLACE:
                continue
            start, end = source.y + source.height // 2, box.y + index * ROW + ROW // 2
            bend = box.x - across // 2
            if source.slot.advancing > 1:
                lines.append(f"M{source.x + wide} {start}C{bend} {start} {bend} {end} {box.x} {end}")
            else:
                lines.append(f"M{source.x + wide} {start}H{bend}V{end}H{box.x}")
    return lines
