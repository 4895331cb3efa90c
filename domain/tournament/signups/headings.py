"""What a heading, a status or a section's title says, in the languages of `vocabulary.toml`."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, Literal, get_args

Part = Literal["first", "middle", "last", "leading_last", "second_last"]
Meaning = Literal["name", Part, "alias", "seed", "apart", "status", "payment", "cancelled", "other"]
Answer = Literal["yes", "no", "coming", "not_coming", "waiting", "maybe", "free"]

MOSTLY_NAMES = frozenset(["adi", "ho", "ten", "nev", "stav", "rank"])
"""Headings in one language that are people in another. With no other heading beside it, one is a person."""
SOMETIMES_NAMES = frozenset(["ad", "ime", "meno", "emri", "nama"])

_FILLERS = frozenset(
    """what whats is your please enter the of and s required dein ihr und votre ton du de et tu su del y e i
    seu do ваше ваш""".split()  # noqa: SIM905
)
_SOMEBODY_ELSES = re.compile(
    "emergency|contact|parent|guardian|club|school|event|tournament|game|file|company|verein|equip|ecole"
    "|torne|tourn|команд|клуб|保護者|大会|緊急|紧急|家长"
)
_NAME_IN_A_SENTENCE = re.compile(r"\b(name|nom|nombre|naam|namn|navn|имя)\b|名前|氏名|姓名|이름|성함")


def _words(text: str) -> list[str]:
    """Without what is in brackets, and without accents. The vowel signs of Indic scripts and Thai stay."""
    plain = unicodedata.normalize("NFKD", text[:120]).casefold().replace("ı", "i")
    plain = re.sub(
        r"[(\[【].*?[)\]】]|[\u0300-\u036f\u064b-\u065f\u02bc]", lambda m: " " * (len(m[0]) > 1), plain
    )
    spaced = "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in plain)
    return unicodedata.normalize("NFC", spaced.replace("\ufe0f", " ")).split()


@cache
def _vocabulary(kinds: tuple[str, ...]) -> dict[str, Any]:
    languages = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text("utf-8"))
    return {
        "".join(_words(phrase)): kind
        for language in languages.values()
        for kind in kinds
        for phrase in language.get(kind, "").split(",")
        if phrase
    }


@lru_cache(4096)
def meaning(heading: str) -> Meaning | None:
    known: dict[str, Meaning] = _vocabulary(get_args(Meaning))
    words = _words(heading)
    # Forms write "Name (First)" and "Name (Last)".
    if known.get("".join(words)) == "name" and (inner := re.search(r"[(\[（](.*?)[)\]）]", heading[:120])):
        part = known.get("".join(_words(inner[1])))
        return part if part in get_args(Part) else "name"
    if found := known.get("".join(words)):
        return found
    words = [word for word in words if word not in _FILLERS]
    if found := known.get("".join(words)):
        return found
    # "Attendee first name", "Name: last"
    if words and known.get(words[0]) == "name" and (part := known.get("".join(words[1:]))) in get_args(Part):
        return part
    # "Nom / Name"
    halves = {known.get("".join(_words(half))) for half in re.split(r"[/\n]", heading[:120])}
    if len(halves) == 2 and "name" in halves and halves & {"first", "last", "leading_last"}:
        return "name"
    return halves.pop() if len(halves) == 1 else None


@lru_cache(4096)
def answer(text: str) -> Answer | None:
    known: dict[str, Answer] = _vocabulary(get_args(Answer))
    return known.get("".join(_words(text)))


def mentions_a_name(heading: str) -> bool:
    """For a heading such as "Name for the badge", which will do where there is none better."""
    words = " ".join(_words(heading))
    return bool(_NAME_IN_A_SENTENCE.search(words)) and not _SOMEBODY_ELSES.search(words)
