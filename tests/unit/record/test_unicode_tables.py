import unicodedata
from random import Random

import pytest

from tests.support.host import Host
from tests.support.shape_up import board
from turnlog.domain.record.verify import verify
from turnlog.domain.refusals import Malformed
from turnlog.domain.stable_unicode import WHITESPACE, composed
from turnlog.domain.tournament.standings.points import scoring

TWO_SIGNS, ONE_SIGN = "\U00016d67\U00016d67", "\U00016d68"
"""Unicode 16 assigned these, and composes the two into the one."""


def match_on(name):
    return Host(options={"board": board({"type": "move", "by": 1}) | {"name": name}}, start=False)


def test_a_record_stays_sound_when_a_later_unicode_composes_its_text(monkeypatch):
    record, normalize = match_on(TWO_SIGNS).record(), unicodedata.normalize
    assert TWO_SIGNS.encode() in record
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: normalize(form, text).replace(TWO_SIGNS, ONE_SIGN)
    )
    assert verify(record).verdict.outcome == "sound"


@pytest.mark.parametrize("name", [ONE_SIGN, "Cafe\u0301", "\u0958" * 80])
def test_a_board_that_was_accepted_verifies(name):
    assert verify(match_on(name).record()).verdict.outcome == "sound"


def test_what_any_unicode_has_composed_is_left_as_it_is():
    random = Random(1)
    pool = "ae\u0301\u0323\u0307\u1dc0\u1dca\u1100\u1161\u11a8\u1b05\u1b35\u0958\u212b\U00016d67\u304b\u3099"
    for _ in range(3000):
        text = "".join(random.choices(pool, k=6))
        whole = unicodedata.normalize("NFC", text)
        assert composed(whole) == whole == unicodedata.normalize("NFC", composed(text))
        assert composed(composed(text)) == composed(text)
    assert composed("Cafe\u0301 \u304b\u3099") == "Caf\u00e9 \u304c"


def test_points_are_in_ascii_digits():
    with pytest.raises(Malformed, match="must be a number"):
        scoring(4, bye="\u0663")


def test_whitespace_is_what_python_has_stripped_so_far():
    assert set(WHITESPACE) == {each for each in map(chr, range(0x10000)) if each.isspace()}
