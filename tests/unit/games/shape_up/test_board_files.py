import json
import subprocess
import sys
import unicodedata
from random import Random

import pytest

from tests.support.shape_up import board
from turnlog.domain.games.shape_up.board_check import MAX_BYTES, check_board
from turnlog.domain.games.shape_up.board_file import default_board, default_board_toml, read_board
from turnlog.domain.games.shape_up.reachability import check_reachable
from turnlog.domain.refusals import Malformed, TooLarge

TOML = default_board_toml()
JSON = json.dumps(board({"type": "move", "by": -2}) | {"name": "Café € board"}, ensure_ascii=False, indent=1)

SAVED = {
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "two marks": lambda text: ("\ufeff" + text).encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "whole numbers with a point": lambda text: text.replace('": 2', '": 0.2e1', 1).encode(),
    "blank lines around": lambda text: f"\n\n{text}\n\n\x1a".encode(),
}


@pytest.mark.parametrize("text", [TOML, JSON], ids=["toml", "json"])
@pytest.mark.parametrize("saved", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(text, saved):
    assert read_board(SAVED[saved](text)) == read_board(text.encode())


@pytest.mark.parametrize("shape", ["{}=1", "[{}]", "x = {{ {} = 1 }}"])
@pytest.mark.parametrize("part", ["a.", '"a" . ', "'.'."])
def test_a_key_of_thousands_of_parts_is_refused_before_it_is_parsed(shape, part):
    with pytest.raises(Malformed, match="nested far deeper"):
        read_board(shape.format(part * 8000 + "a").encode())


def test_faults_are_not_looked_for_without_end():
    with pytest.raises(Malformed, match="And at least 90 more"):
        check_board({f"field {number}": 1 for number in range(20_000)})


def test_the_default_board_has_everything_that_the_rules_mention():
    default = default_board()
    assert 70 <= len(default.spaces) <= 90
    assert {name: len(cards) for name, cards in default.piles.items()} == {"white": 12, "black": 39}
    assert {"shortcut", "bridge"} < {space.kind for space in default.spaces}
    assert all((space.card == "white") == (space.zone == 0) for space in default.spaces if space.card)


@pytest.mark.parametrize(
    ("number", "fields", "reason"),
    [
        (3, {"coin": 2}, "unknown field 'coin'. Did you mean `coins`"),
        (3, {"coins": -1}, "`coins` is wrong"),
        (3, {"coins": 1.5}, "`coins` is wrong"),
        (3, {"zone": True}, "`zone` is wrong"),
        (3, {"kind": "lava"}, "must be one of start, plain"),
        (3, {"kind": "goal"}, "cannot be of kind `goal`"),
        (3, {"kind": "special"}, "`special` in zone 0"),
        (3, {"card": "blue"}, "'blue', which is not a pile"),
        (3, {"to": 12}, "only a `shortcut`"),
        (0, {"kind": "plain"}, "must be of kind `start`"),
        (31, {"zone": 2}, "Zones never fall"),
        (16, {"kind": "special"}, "second `special` in zone 1"),
        (15, {"card": "black"}, "cannot have a `card`"),
        (22, {"to": 41}, r"zone 3 \(spaces 30 to 39\), not 41"),
        (22, {"to": None}, "`to` must be in zone 3"),
        (42, {"kind": "shortcut", "to": 51}, "past the bridge on space 48"),
        (69, {"zone": 7}, "cannot be in zone 7"),
        (70, {"kind": "plain"}, "must be of kind `danger`"),
    ],
)
def test_a_faulty_space_is_named(number, fields, reason):
    given = board()
    given["spaces"][number] |= fields
    with pytest.raises(Malformed, match=f"^Space {number}\\b.*{reason}"):
        check_board(given)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"effects": [{"type": "teleport"}]}, "effect 1 needs a `type`.*'teleport'"),
        ({"effects": [{"type": "skip"}, {"type": "move"}]}, "effect 2 has no `by`"),
        ({"effects": [{"type": "skip", "by": 2}]}, "unknown field 'by'"),
        ({"effects": [{"type": "token", "token": "skip"}]}, "defense, attack, 2x"),
        ({"effects": [{"type": "move", "by": 10**30}]}, "`by` is wrong"),
        ({"effects": [{"type": "skip"}] * 9}, "at most 8 effects"),
        ({"text": "x" * 401}, "0 to 400 characters"),
        *(({"text": f"a{each}b"}, f"U\\+{ord(each):04X}") for each in "\0\n\x1b\x85\u2028\u202e\ud800"),
    ],
)
def test_a_faulty_card_is_named(fields, reason):
    given = board()
    given["piles"]["black"][0] |= fields
    with pytest.raises(Malformed, match=f"^Card 'only' of pile 'black'.*{reason}"):
        check_board(given)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (JSON.replace('"coins": 2', '"coins": 2, "coins": 3'), "Space 4 has the field 'coins' twice"),
        (JSON.replace('"piles": {', '"piles": {"black": [],'), "two piles named 'black'"),
        (JSON.replace('"kind": "special"', '"kind": "plain"', 1), "Zone 1 has no `special`"),
        (JSON.replace('"name"', "“name”"), "line 2, column 2.*straight quotes"),
        (JSON.replace('"coins": 2', '"coins": 2,'), "Remove the comma"),
        (TOML.replace('"sofa-cushions"', '"lucky-penny"'), "'lucky-penny' is in pile 'white' more than once"),
        (TOML.replace("coins = 1", "coins = 1, coins = 2", 1), "Duplicate.*'coins'.*line 9"),
        (TOML.replace("by = -1", "by = –1", 1), "hyphen"),
        ('{"name": ' + "[" * 50_000, "nested"),
        ('{"name": ' + "9" * 50_000 + "}", "too many digits"),
        ("// mine\n" + JSON, "not valid JSON.*Remove the comment"),
        (f"```json\n{JSON}\n```", "not valid JSON.*code fence"),
        ("{\\rtf1 name", "plain text"),
        (" \n", "empty"),
    ],
    ids=lambda value: value[:12],
)
def test_a_faulty_file_is_refused_with_its_cause(text, reason):
    with pytest.raises(Malformed, match=reason):
        read_board(text.encode())


def test_a_board_past_a_limit_is_too_large():
    wordy = [{"id": str(number), "text": "x" * 400, "effects": []} for number in range(400)]
    for fields in ({"spaces": [{}] * 501}, {"piles": {"black": wordy * 2}}, {"piles": {"black": wordy}}):
        with pytest.raises(TooLarge, match="the limit is"):
            check_board(board() | fields)
    with pytest.raises(TooLarge):
        read_board(b" " * (MAX_BYTES + 1))


def test_any_value_in_any_place_is_accepted_or_refused_but_never_crashes():
    random, refused = Random(3), 0
    for _ in range(600):
        given = board({"type": "move", "by": 1}, {"type": "token", "token": "2x"})
        card = given["piles"]["black"][0]
        part = random.choice([given, given["spaces"][22], given["piles"], card, *card["effects"]])
        name = random.choice([*part, "who", "card", "\ud800"])
        part[name] = random.choice(
            [None, True, -1, 1e999, 10**40, "", "\ud800", [], [[]], [{}], {}, {"a": {}}]
        )
        try:
            check_board(given)
        except Malformed as refusal:
            refused += bool(refusal.detail.encode())
    assert refused > 500


def walled():
    """Zone 0 is too long to roll across, and from space 4 on its card is more than one Defense can stop."""
    given = board(*[{"type": "move", "by": -100}] * 2)
    given["spaces"][4:9] = [{"zone": 0, "card": "black"}] * 30
    return given | {"spaces": [each for each in given["spaces"] if "to" not in each]}


def test_a_goal_that_is_out_of_reach_is_refused_with_the_space_where_play_sticks():
    with pytest.raises(Malformed, match=r"out of reach.*Space 3 was the furthest"):
        check_reachable(check_board(walled()), most_events=5000)


def test_a_goal_at_the_end_of_the_longest_track_is_within_reach():
    given = board({"type": "move", "by": -4})
    given["spaces"][50:50] = [{"zone": 5, "card": "black"}, {"zone": 5}, {"zone": 5}] * 142
    assert check_reachable(check_board(given)) is None


def turnlog_board(*arguments):
    return subprocess.run([sys.executable, "-m", "turnlog", "board", *arguments], capture_output=True)


def test_the_printed_board_is_the_default_and_a_slip_in_it_is_named(tmp_path):
    printed = turnlog_board("show").stdout
    assert read_board(printed) == default_board()
    file = tmp_path / "mine.toml"
    file.write_bytes(turnlog_board("show", "--toml").stdout.replace(b'"white" }', b'"whit" }', 1))
    refused = turnlog_board("check", file)
    assert (refused.returncode, refused.stdout) == (1, b"")
    assert b"Space 3 draws from 'whit'" in refused.stderr
    file.write_bytes(printed)
    assert b"87 spaces" in turnlog_board("check", file).stdout
    assert turnlog_board("check", tmp_path / "missing").returncode == 2
