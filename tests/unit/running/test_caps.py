import os
import re

import pytest

from turnlog.domain.refusals import Malformed
from turnlog.services.runtime.caps import Caps, OutOfTime, OverCap, capped

SMALL = Caps(5, 32)


def refuse():
    raise Malformed("Line 3 is wrong.")


def test_an_answer_or_a_refusal_comes_back_as_it_was():
    assert capped(SMALL, bytes.upper, b"ab" * 500_000) == b"AB" * 500_000
    with pytest.raises(Malformed, match="Line 3 is wrong"):
        capped(SMALL, refuse)


def test_a_reader_that_fails_does_not_blame_the_file():
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        capped(SMALL, divmod, 1, 0)


def test_a_parser_is_stopped_at_the_cap_on_memory():
    with pytest.raises(OverCap, match=r"memory.*32 MiB"):
        capped(SMALL, bytearray, 40 << 20)
    assert capped(SMALL, lambda: len(bytearray(20 << 20))) == 20 << 20


def test_native_code_is_stopped_at_the_cap_on_time():
    with pytest.raises(OutOfTime, match=r"0\.1 s"):
        capped(Caps(0.1, 32), re.fullmatch, "(a+)+", "a" * 40 + "b")


def test_no_file_is_left_open():
    before = os.listdir("/dev/fd")
    capped(SMALL, int)
    with pytest.raises(Malformed):
        capped(SMALL, refuse)
    assert os.listdir("/dev/fd") == before
