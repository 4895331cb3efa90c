"""Golden playthroughs: whole matches as text. `python -m tests.support.golden` writes them again.

A playthrough keeps its own actions, so a change to a bot changes nothing here. A greedy bot takes over only
where they run out or are no longer legal.
"""

import re
from pathlib import Path
from random import Random
from typing import NamedTuple

from turnlog.domain.bots import choose
from turnlog.domain.chain import encode
from turnlog.domain.chance import FairChance
from turnlog.domain.games.registry import find_game
from turnlog.domain.playout import fold

FOLDER = Path(__file__).parents[1] / "unit" / "games" / "golden"
NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eve", "Finn")
DRAW_EVERY = 40


class Playthrough(NamedTuple):
    game: str
    rules_version: int
    seats: int
    options: dict
    leave_at: int | None = None
    """The number of actions after which seat 1 resigns."""
    time_at: int | None = None

    @property
    def path(self):
        return FOLDER / f"{self.game}-v{self.rules_version}-{self.seats}-seats.txt"


PLAYTHROUGHS = (
    Playthrough("bump-it-up", 1, 2, {}),
    Playthrough("bump-it-up", 1, 3, {"move_any_die": False, "max_rounds": 6}),
    Playthrough("bump-it-up", 1, 4, {"colours": ["grey", "purple", "green", "red"]}, leave_at=21, time_at=45),
    Playthrough("shape-up", 1, 3, {}),
    Playthrough("shape-up", 1, 5, {"quick_setup": True}, leave_at=40, time_at=90),
    Playthrough("liars-dice", 1, 2, {}),
    Playthrough("liars-dice", 1, 4, {"dice": 2, "wild_ones": False}, leave_at=9, time_at=20),
    Playthrough("goofspiel", 1, 2, {}),
    Playthrough("goofspiel", 1, 4, {"cards": 6, "prizes": "descending"}, leave_at=6, time_at=13),
)


def transcript(match, earlier):
    game, names = find_game(match.game, match.rules_version), NAMES[: match.seats]
    chance, random = FairChance(match.path.stem.encode(), 0), Random(0)
    recorded = iter(re.findall(r"^\w+ > (\{.*)$", earlier, re.MULTILINE))
    lines = [f"{game.name}, rules version {game.rules_version}, options {encode(match.options).decode()}"]

    def happen(heading, state, events):
        lines.extend(["", heading])
        for event in events:
            lines.extend([f"  {game.describe(event, names)}", f"      {event.type} {encode(event).decode()}"])
        return fold(game, state, events)

    state = game.initial(game.options(match.options, match.seats), match.seats)
    state = happen("Setup", state, game.setup(state, chance))
    count = 0
    while game.to_act(state):
        if count % DRAW_EVERY == 0:
            lines.extend(["", game.draw(state, names)])
        if count == match.leave_at:
            state = happen(f"{names[1]} resigns", state, game.withdraw(state, 1, chance))
        if count == match.time_at:
            state = happen("The director calls time", state, game.call_time(state))
        seat = game.to_act(state)[0]
        legal = {encode(action).decode(): action for action in game.legal_actions(state, seat)}
        action = legal.get(next(recorded, None)) or choose("greedy", game, state, seat, random)
        heading = f"{names[seat]} > {encode(action).decode()}"
        state = happen(heading, state, game.decide(state, seat, action, chance))
        count += 1
    return "\n".join([*lines, "", game.draw(state, names), ""])


if __name__ == "__main__":
    for match in PLAYTHROUGHS:
        earlier = match.path.read_text("utf-8") if match.path.exists() else ""
        match.path.write_text(transcript(match, earlier), "utf-8")
