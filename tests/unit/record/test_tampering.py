"""Somebody without the server's key changes an exported file."""

import codecs
import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.host import KEY, OTHER_KEY, Host, eventful, rechained
from turnlog.domain.chain import GENESIS, next_hash
from turnlog.domain.match.commands import Dispute
from turnlog.domain.record import reading
from turnlog.domain.record.format import write_record
from turnlog.domain.record.verify import Evidence, verify


@pytest.fixture(scope="module")
def host():
    return eventful("bump-it-up")


@pytest.fixture(scope="module")
def lines(host):
    return host.record().splitlines(keepends=True)


def bad_line(lines, **known):
    verdict = verify(b"".join(lines), Evidence(**known)).verdict
    assert verdict.outcome == "unsound", verdict.summary
    return verdict.fault.line


def test_the_sample_has_every_kind_of_line_and_is_sound(lines):
    assert {next(iter(json.loads(line))) for line in lines} == {"header", "name", "text", "event", "end"}
    assert verify(b"".join(lines)).verdict.outcome == "sound"


def test_a_changed_byte_is_caught_on_its_own_line(lines):
    random = Random(1)
    for index, line in enumerate(lines):
        for place in random.sample(range(len(line) - 1), 8):
            other = random.choice([b for b in b'0123456789abcdefABC{}",: \xff' if b != line[place]])
            edited = line[:place] + bytes([other]) + line[place + 1 :]
            assert bad_line([*lines[:index], edited, *lines[index + 1 :]]) == index + 1, edited


def test_no_byte_of_the_header_or_the_end_is_free(lines):
    for place in range(len(lines[0]) - 1):
        edited = lines[0][:place] + bytes([lines[0][place] ^ 1]) + lines[0][place + 1 :]
        assert bad_line([edited, *lines[1:]]) == 1
    for place in range(len(lines[-1]) - 1):
        edited = lines[-1][:place] + bytes([lines[-1][place] ^ 1]) + lines[-1][place + 1 :]
        assert reading.read_record(b"".join([*lines[:-1], edited])).fault.line == len(lines)


def test_any_dropped_line_is_missed_where_it_stood(lines):
    for index in range(len(lines)):
        assert bad_line(lines[:index] + lines[index + 1 :]) == index + 1


def test_any_repeated_line_is_named(lines):
    for index in range(len(lines)):
        assert bad_line(lines[: index + 1] + lines[index:]) == index + 2


def test_any_swap_names_the_earlier_line(lines):
    random = Random(2)
    for index in range(len(lines) - 1):
        for other in {index + 1, random.randrange(index + 1, len(lines))}:
            swapped = list(lines)
            swapped[index], swapped[other] = lines[other], lines[index]
            assert bad_line(swapped) == index + 1


def test_a_line_added_anywhere_is_named(lines):
    foreign = eventful("bump-it-up", seed=9).record().splitlines(keepends=True)
    for index in range(len(lines) + 1):
        for added in (b'{"note":"hello"}\n', foreign[-2]):
            assert bad_line([*lines[:index], added, *lines[index:]]) == index + 1


def test_a_file_cut_anywhere_is_not_sound(lines):
    for index, line in enumerate(lines):
        assert bad_line(lines[:index]) == index + 1
        assert bad_line([*lines[:index], line[: len(line) // 2]]) == index + 1
    assert "cut off" in verify(b"".join(lines[:-3])).verdict.summary


def test_hashing_again_does_not_get_past_the_signature(host, lines):
    renamed = write_record(host.entries, host.names | {"p0": "Eve"}, host.texts, KEY, host.now)
    later = write_record(
        rechained(host.entries, lambda events: [event.update(at=event["at"] + 1) for event in events]),
        *(host.names, host.texts, KEY, host.now),
    )
    for forged in (renamed, later):
        assert bad_line([*forged.splitlines(keepends=True)[:-1], lines[-1]]) == len(lines)


def test_signing_again_does_not_get_past_a_pinned_key(host, lines):
    assert bad_line([host.record(OTHER_KEY)], keys=[KEY.public]) == len(lines)
    assert verify(host.record(), Evidence(keys=[OTHER_KEY.public, KEY.public])).verdict.pinned


SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "blank lines": lambda text: ("\n \n" + text.replace("\n", "\n\n")).encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "no last line feed": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_record_verifies_however_it_was_saved(host, way):
    assert verify(SAVED[way](host.record().decode())).verdict == verify(host.record()).verdict


def test_a_bad_line_is_numbered_as_an_editor_shows_it(lines):
    assert bad_line([b"\r\n", *lines[:8], b"\n", *lines[9:]]) == 11


def dumped(lines, **style):
    return [json.dumps(json.loads(line), **style).encode() + b"\n" for line in lines]


@pytest.mark.parametrize("style", [{}, {"separators": (",", ":")}, {"ensure_ascii": False}])
def test_other_spacing_and_escapes_are_sound_and_said_and_hide_no_edit(host, lines, style):
    again = dumped(lines, **style)
    verdict = verify(b"".join(again), Evidence(keys=[KEY.public], receipts=[host.receipt()])).verdict
    assert (verdict.outcome, verdict.hash) == ("sound", host.match.hash.hex())
    assert "other spacing or escapes" in str(verdict.checked)
    assert "JSON tool" not in str(verify(host.record()).verdict.checked)
    again[9] = again[9].replace(b"1800000", b"1900000")
    assert bad_line(again) == 10


@pytest.mark.parametrize(("style", "told"), [({"sort_keys": True}, "sorted"), ({"indent": 2}, "jq -c")])
def test_sorted_or_spread_lines_are_told_as_such(lines, style, told):
    assert told in verify(b"".join(dumped(lines, **style))).verdict.summary


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"seat":0', b'"seat":1,"seat":0'),
        (b'"seat":0', b'"se\\u0061t":1,"seat":0'),
        (b'{"event":', b'{"event":{},"event":'),
        (b'"seat":0', b'"seat":0.0'),
        (b'"seat":0', b'"seat":false'),
        (b'"bot":null', b'"bot":NaN'),
        (b'"bot":null', b'"bot":1e999'),
    ],
)
def test_a_line_that_some_reader_would_take_otherwise_is_not_sound(host, lines, old, new):
    index = host.line_of(2) - 1
    assert bad_line([*lines[:index], lines[index].replace(old, new), *lines[index + 1 :]]) == index + 1


def test_no_line_holds_a_character_that_some_readers_end_a_line_at():
    host = Host()
    host.names["p0"] = "A\u2028B\x85C\u2029"
    host.dispute(reason="One\u2028two")
    host.send("p1", Dispute("d\u2028\x85", 1, host.say("why")))
    record = host.record()
    assert len(record.decode().splitlines()) == record.count(b"\n")
    checked = verify(record)
    assert (checked.verdict.outcome, checked.record.names["p0"]) == ("sound", host.names["p0"])


@given(st.binary(max_size=200), st.integers(0, 8))
def test_garbage_is_never_sound_and_never_raises(lines, garbage, kept):
    assert verify(b"".join(lines[:kept]) + garbage).verdict.outcome == "unsound"


def header_line(body):
    return b'{"header":%b,"hash":"%b"}\n' % (body, next_hash(GENESIS, body).hex().encode())


@pytest.mark.parametrize(
    "data",
    [
        b"[" * 200_000,
        header_line(b'{"format":1,"x":' + b"[" * 200_000 + b"]" * 200_000 + b"}"),
        header_line(b'{"format":' + b"9" * 10_000 + b"}"),
        header_line(b'{"format":1,"record":"\xff"}'),
        b'{"header":{' + b'},"hash":"' * 200_000,
        b"x" * (reading.MAX_LINE_BYTES + 1),
    ],
    ids=["brackets", "nested", "digits", "not utf-8", "backtracking", "long line"],
)
def test_a_hostile_file_fails_on_its_first_line(data):
    assert bad_line([data]) == 1


def test_a_later_format_and_a_file_past_the_limits_cannot_be_checked(monkeypatch):
    assert "format 2" in verify(header_line(b'{"format":2,"anything":[]}')).verdict.summary
    assert "1,000,000 lines" in verify(b"\n" * (reading.MAX_LINES + 1)).verdict.summary
    monkeypatch.setattr(reading, "MAX_BYTES", 10)
    assert verify(b"x" * 11).verdict.outcome == "uncheckable"
