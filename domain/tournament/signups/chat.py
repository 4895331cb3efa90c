"""Tells the people in a typed or pasted list from its titles, numbers, empty slots and sections."""

import re
from collections.abc import Iterator
from itertools import pairwise

from turnlog.domain.tournament.signups.headings import Answer, answer, meaning
from turnlog.domain.tournament.signups.reading import Entry, SignUpList, some_lines

TITLE = "a title or a remark"
NOT_COMING = "not coming"
UNDECIDED = "not sure to come"
EMPTY_SLOT = "an empty slot"
SECTION = "the title of a section"

_TITLE_WITHIN = 15
_BULLET = re.compile(
    r"(?:[#(（]?(?P<number>\d{1,5})\s?(?:[.):．、）：](?!\d)|\s?-(?!\d))|(?:\d\ufe0f?\u20e3)+\.?|🔟|[①-⑳]"
    r"|[-*–—+](?:\s+|$)|[•·▪◦●・☐☑✅✔➡👉🔹]\ufe0f?|(?=\[[ xX]\]))\s*(?:\[[ xX]\]\s*)?"
)
_TITLE = re.compile(
    r"^#+\s|[:：]$|\b(sign[- ]?ups?|registrations?|roster|entrants|participants|players|attendees|tournament"
    r"|championship|exported|generated|anmeldungen|teilnehmerliste|turnier|inscriptions|inscripciones)\b"
    r"|\b\d{1,2}([:.h]\d\d|\s?[ap]m)\b|https?://|\b(on|this|next) (mon|tues|wednes|thurs|fri|satur|sun)day\b"
    r"|\w (night|evening|league|cup)\W*(\d+\W*)?$",
    re.IGNORECASE,
)
_SENTENCE = re.compile(
    r"[!?:：。！？]|https?://|\d[:.h]\d\d|\d\s?[ap]m\b|[€$£]|(\S+\s+){4}\S|\s[a-z]{3,}\.?$"
)
_TICKS = "✅✔✓☑👍💰💵💶\ufe0f "
_REMARK = re.compile(r"\s(?:\(([^()]{1,30})\)|[-–]\s([^-–]{1,30}))$")
_BOLD = re.compile(r"^(\*\*?|_)([^\W_].{0,200}?)\1(?=\s|$)")
_GUESTS = re.compile(r"\s?\(?\+\s?\d\)?$")
_STRUCK = re.compile(r"~.+~|.*\u0336.*|.*❌\ufe0f?|❌.*")


def is_marked(line: str) -> bool:
    return bool(_BULLET.match(line))


def is_section_title(line: str) -> bool:
    return _section(line.partition(":")[0], ":" in line) is not None


def numbered_in_one_line(line: str) -> list[str]:
    """The parts of "1. Ann 2. Bo 3. Cy", or none."""
    marks = list(re.finditer(r"(?<!\S)(\d{1,4})[.)](?=\s|$)", line))
    if len(marks) < 2 or [int(mark[1]) for mark in marks] != list(range(1, len(marks) + 1)):
        return []
    starts = sorted({0, *(mark.start() for mark in marks), len(line)})
    return [line[start:end].strip(" ,;") for start, end in pairwise(starts)]


def people_among(entries: list[Entry], found: SignUpList, *, headed: bool) -> list[Entry]:
    entries = _with_marks_for_numbers(entries)
    start = _first_marked(entries)
    marked = start is not None
    if start is None:
        start = 0 if headed else _below_title(entries)
    for entry in entries[: 0 if headed else start]:
        found.pass_over(entry.row, TITLE)
    people: list[Entry] = []
    unmarked: list[int] = []
    guests: list[int] = []
    for entry, section in _in_sections(entries[0 if headed else start :], found, marked):
        name, why = entry.name, None
        if marked and (mark := _BULLET.match(name)):
            name = name[mark.end() :].strip(_TICKS)
            name = _BOLD.sub(r"\2", name)
            if not re.search(r"[^\W_]", name) or answer(name.strip("()[]")) == "free":
                why = EMPTY_SLOT
            elif _STRUCK.fullmatch(name):
                why = NOT_COMING
            elif (remark := _REMARK.search(name)) and (said := answer(remark[1] or remark[2])):
                if said in ("coming", "not_coming", "waiting", "maybe"):
                    name, section = name[: remark.start()], section if said == "coming" else said
            elif more := _GUESTS.search(name):
                name = name[: more.start()]
                guests.append(entry.row.line)
        elif marked and (_SENTENCE.search(name[:400]) or not re.search(r"[^\W\d_]", name)):
            why = EMPTY_SLOT if name.isdigit() else TITLE
        elif marked and section == "coming":
            unmarked.append(entry.row.line)
        if why := why or {"not_coming": NOT_COMING, "maybe": UNDECIDED}.get(section):
            found.pass_over(entry.row, why)
        else:
            people.append(Entry(entry.row, name, entry.waiting or section == "waiting"))
    if unmarked:
        found.warnings.append(f"Taken for a name, though it has no number or bullet: {some_lines(unmarked)}.")
    if guests:
        found.warnings.append(f"A guest with no name is not entered: {some_lines(guests)}.")
    return people


def _with_marks_for_numbers(entries: list[Entry]) -> list[Entry]:
    """A bare number stays, as in "3 Amigos", unless the numbers count up from 1."""
    marked, count = [], 0
    for entry in entries:
        number, _, rest = entry.name.partition(" ")
        if number == str(count + 1) and not is_marked(entry.name):
            entry, count = entry._replace(name=f"{number}. {rest}"), count + 1
        marked.append(entry)
    named = any(not entry.name.isdigit() for entry in entries)
    return marked if named and count > 1 and 2 * count > len(entries) else entries


def _first_marked(entries: list[Entry]) -> int | None:
    """Where the numbers or bullets begin, if this is a list that has them."""
    marks = [(index, mark) for index, entry in enumerate(entries) if (mark := _BULLET.match(entry.name))]
    # The title may have a date such as "25. Mai", or bullets of its own.
    numbers = [(index, int(mark["number"])) for index, mark in marks if mark["number"]]
    one = next((index for index, number in numbers[:3] if number == 1), None)
    if one is not None and one < _TITLE_WITHIN and 2 * len(numbers) > len(marks):
        marks = [(index, mark) for index, mark in marks if index >= one]
    if not marks or (start := marks[0][0]) >= _TITLE_WITHIN:
        return None
    if len(marks) == 1:
        return start if len(entries) == 1 or (one == start == len(entries) - 1) else None
    return start if 3 * len(marks) > len(entries) - start else None


def _below_title(entries: list[Entry]) -> int:
    """With no heading and no numbers, lines at the top are passed over only if they are plainly no names."""
    top = entries[: min(3, len(entries) - 1)]
    titles = [sum(map(bool, entry.row.cells)) == 1 and bool(_TITLE.search(entry.name[:400])) for entry in top]
    # "Add your name:" closes whatever stands above it.
    closing = [index for index, entry in enumerate(top) if titles[index] and entry.name.endswith((":", "："))]
    start = next((index + 1 for index in closing if _section(top[index].name, True) in (None, "coming")), 0)
    while start < len(top) and titles[start]:
        start += 1
    return start


def _in_sections(entries: list[Entry], found: SignUpList, marked: bool) -> Iterator[tuple[Entry, Answer]]:
    section: Answer = "coming"
    for entry in entries:
        alone = sum(map(bool, entry.row.cells)) == 1 and not (marked and is_marked(entry.name))
        title, colon, rest = entry.name.replace("：", ":").partition(":")
        if alone and (named := _section(title, marked or bool(colon))):
            section = named
            names = [
                name
                for part in re.split("[,;、，]", rest)
                if re.search(r"[^\W\d_]", name := part.strip(" *_"))
            ]
            names = [name for name in names if answer(name) != "free"]
            yield from ((entry._replace(name=name), section) for name in names)
            if not names:
                found.pass_over(entry.row, SECTION)
        elif alone and colon and not rest:
            found.pass_over(entry.row, SECTION)
        else:
            yield entry, section


def _section(title: str, stands_out: bool) -> Answer | None:
    """Unless it stands out, one short word such as "Out" or "Maybe" could be somebody's nickname."""
    said = answer(title.rstrip("0123456789"))
    if stands_out and (said == "coming" or meaning(title) == "name"):
        return "coming"
    if said not in ("not_coming", "waiting", "maybe"):
        return None
    return said if stands_out or not title.isascii() or len(title) > 7 else None
