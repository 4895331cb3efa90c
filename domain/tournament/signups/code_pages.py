"""Guesses the code page of a list that is not in Unicode.

A detector alone is often wrong on a few names, since it has learnt from prose. So the readings are first
ranked by whether their words could be spelt that way, and the detector decides among the best.
"""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from turnlog.domain.tournament.signups.headings import meaning

_WESTERN = "äöüßé àâæçéèêëîïôœùûüÿ áéíóúüñàèïòçªº áàâãçéêíóôõúüªº àèéìòù åäöéü æøåéüöä áðéíóúýþæö šžäöõüá"
_CENTRAL = "ąćęłńóśźż áčďéěíňóřšťúůýžäöü áäčďéíĺľňóôŕšťúýž áéíóöőúüű čćđšž ăâîşţ äöüßé çë"


class CodePage(NamedTuple):
    label: str
    alphabets: str = ""
    """The accented letters of each language in the Latin script that it serves."""
    weight: float = 1
    """Less for one that few lists are saved in."""


CODE_PAGES = {
    "cp1252": CodePage("Western European (Windows-1252)", _WESTERN, 1.5),
    "cp1250": CodePage("Central European (Windows-1250)", _CENTRAL),
    "cp1251": CodePage("Cyrillic (Windows-1251)"),
    "cp1253": CodePage("Greek (Windows-1253)"),
    "cp1254": CodePage("Turkish (Windows-1254)", "çğıöşüâîûİ"),
    "cp1255": CodePage("Hebrew (Windows-1255)"),
    "cp1256": CodePage("Arabic (Windows-1256)"),
    "cp1257": CodePage("Baltic (Windows-1257)", "ąčęėįšųūž āčēģīķļņšūž äöõüšž"),
    "cp1258": CodePage(
        "Vietnamese (Windows-1258)", "àáâãèéêìíòóôõùúýăđĩũơư" + "".join(map(chr, range(0x1EA0, 0x1EFA)))
    ),
    "cp874": CodePage("Thai (Windows-874)"),
    "cp932": CodePage("Japanese (Shift JIS)"),
    "euc_jis_2004": CodePage("Japanese (EUC-JP)", weight=0.4),
    "gb18030": CodePage("Simplified Chinese (GBK, GB18030)"),
    "cp950": CodePage("Traditional Chinese (Big5)"),
    "cp949": CodePage("Korean (EUC-KR, Windows-949)"),
    "mac-roman": CodePage("Western European (Mac Roman)", _WESTERN, 0.8),
    "cp850": CodePage("Western European (DOS 850)", _WESTERN, 0.7),
    "iso8859-2": CodePage("Central European (ISO 8859-2)", _CENTRAL, 0.7),
    "cp852": CodePage("Central European (DOS 852)", _CENTRAL, 0.5),
    "koi8-r": CodePage("Cyrillic (KOI8-R)", weight=0.6),
    "cp866": CodePage("Cyrillic (DOS 866)", weight=0.6),
}
"""By Python's name for each."""

_SAMPLE_BYTES = 6000
_WORD = re.compile(r"[A-Za-z\x80-\U0010ffff]+")
_PUNCTUATION = "’‘“”„–—…•€£°«»\xa0\u3000、。，・·：（）№"
# The national standards put their everyday characters first. Here is each one's range of first bytes.
_EVERYDAY = {
    "cp932": ("shift_jis", 0x88, 0x98),
    "euc_jis_2004": ("shift_jis", 0x88, 0x98),
    "gb18030": ("gb2312", 0xB0, 0xD7),
    "cp950": ("big5", 0xA4, 0xC6),
    "cp949": ("euc_kr", 0xB0, 0xC8),
}


class Guess(NamedTuple):
    page: str
    sure: bool
    """Whether it is the usual one, and no other gives different words that are as good."""


def guess_code_page(lines: list[bytes]) -> Guess | None:
    """None if no reading looks like words."""
    sample = b"\n".join(dict.fromkeys(lines))
    sample = sample[: sample.find(b"\n", _SAMPLE_BYTES) % (len(sample) + 1)]
    readings, whole = {}, b"\n".join(lines)
    for page in CODE_PAGES:
        with suppress(UnicodeError):
            whole.decode(page)
            readings[page] = unicodedata.normalize("NFC", sample.decode(page)[:_SAMPLE_BYTES])
    oddness = {page: _oddness(text, page) for page, text in readings.items()}
    least = min(oddness.values())
    if least > 0.5 and len(sample.split()) > 2:
        return None
    close = [page for page in readings if oddness[page] <= least + 0.1]
    if len({readings[page] for page in close}) == 1:
        return Guess(close[0], close[0] == "cp1252" and not least)
    best = max(close, key=lambda page: _likelihood(readings[page], page) * (1 - 5 * (oddness[page] - least)))
    return Guess(best, False)


def _likelihood(text: str, page: str) -> float:
    import chardet  # Slow to import, and few lists need it.

    # It has seen little text in capitals.
    lower = text.lower().replace("i\u0307", "i").encode(page, "ignore")
    found = chardet.detect(lower, include_encodings=[page], no_match_encoding=page, empty_input_encoding=page)
    headed = any(
        meaning(cell) for cell in re.split(r"[,;\t]", text.partition("\n")[0])[:20] if not cell.isascii()
    )
    return (found["confidence"] + 0.001) * CODE_PAGES[page].weight + headed


def _oddness(text: str, page: str) -> float:
    """From 0, if every word could be one, to 1."""
    words = [word[:100] for word in _WORD.findall(text) if not word.isascii()]
    if not words:
        return 1
    odd = sum(_word_oddness(word, page) for word in words) / len(words)
    # A list is mostly in one language, and most of its names begin with a capital.
    alphabets = CODE_PAGES[page].alphabets.split()
    fitting = max(
        (sum(_accents(word) <= set(each) for word in words) for each in alphabets), default=len(words)
    )
    lower = sum(word[0].islower() for word in words)
    return odd + 0.08 * (len(words) - fitting + lower) / len(words)


def _accents(word: str) -> set[str]:
    return {each if each == "İ" else each.lower() for each in word if each.isalpha() and not each.isascii()}


@lru_cache(4096)
def _script(letter: str) -> str:
    script = unicodedata.name(letter, "?").split()[0].partition("-")[0]
    return "CJK" if script in ("HIRAGANA", "KATAKANA", "IDEOGRAPHIC") else script


def _word_oddness(word: str, page: str) -> float:
    if re.search(r"\w[‘“”„…•€£°«»№]\w|\w[–—·][a-z]|[a-z][‘“„•«]$|[ƒªºµˆˇ]\w|[a-z][ƒµˆˇ]", word):
        return 1
    parts = [part for part in re.split(f"[{_PUNCTUATION}]", word) if not part.isascii()]
    return max((_spelling_oddness(part, page) for part in parts), default=0.3 * (len(word) > 1))


def _spelling_oddness(word: str, page: str) -> float:
    if not word[0].isalpha() or any(unicodedata.category(each)[0] not in "LM" for each in word):
        return 1
    scripts = {_script(letter) for letter in word if letter not in "ªº"}
    if len(scripts) > 1:
        return 1
    if page in _EVERYDAY:
        return _rare_share(word, page) if scripts <= {"CJK", "HANGUL"} else 0.5
    shouted = word.replace("ß", "").isupper()
    if not shouted and any(letter.isupper() and not letter.isascii() for letter in word[1:]):
        return 1
    if scripts <= {"LATIN"}:
        if len(word) > 2 and not re.search("[A-Za-z]", word):
            return 1
        return 0 if any(_accents(word) <= set(each) for each in CODE_PAGES[page].alphabets.split()) else 0.6
    # Greek and Hebrew have letters that only end a word, and Thai has vowels that only follow.
    return float(bool(re.search(r"[ςךםןףץ]\w|σ$|^[ЬЪЫьъыะาำๅๆฯ]|[เแโใไ]$|[ةى]\w|[\u0e50-\u0e59]", word)))


def _rare_share(word: str, page: str) -> float:
    encoding, first, last = _EVERYDAY[page]
    rare = 0.0
    for character in word:
        if "\u3040" <= character <= "\u30ff" or character == "々":
            rare += encoding != "shift_jis"
        elif len(code := character.encode(encoding, "ignore")) != 2:
            rare += 1
        elif not first <= code[0] <= last:
            rare += 1 if page == "cp949" else 0.6
    return rare / len(word)
