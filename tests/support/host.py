"""Plays a match through `decide` and `evolve` with no stores, and writes its record, honest or forged."""

import hashlib
import json
from random import Random

import msgspec

from tests.support.seat_keys import SeatKeys
from turnlog.domain.chain import GENESIS, next_hash, read_entry, salted_hash
from turnlog.domain.chance import commitment_to, entropy_hash
from turnlog.domain.games.registry import find_game
from turnlog.domain.match import commands as cmd
from turnlog.domain.match.actions import SentAction, command_for
from turnlog.domain.match.decide import create, decide
from turnlog.domain.match.evolve import evolve, replay
from turnlog.domain.match.pending import Context
from turnlog.domain.match.signed_actions import SEAT_ACTIONS
from turnlog.domain.match.terms import ADMIN, SERVER, Terms
from turnlog.domain.record.format import Text, write_record
from turnlog.domain.record.receipt import issue_receipt
from turnlog.domain.record.signing import SigningKey

KEY = SigningKey(b"k" * 32)
OTHER_KEY = SigningKey(b"o" * 32)
NAMES = ("Ada", "Zoë", "李雷", "Dev", "Eve", "Femi")


class Host:
    """Seat `n` belongs to the player `pn`, and `p0` created the match.

    Each command comes `step_ms` after the last, and returns the version of its first event.
    """

    def __init__(
        self, game="shape-up", seats=3, *, seed=0, entropy=True, rounds=3, start=True, step_ms=1000, **terms
    ):
        self.random, self.now, self.step_ms = Random(seed), 1_800_000_000_000, step_ms
        self.seeds, self.texts = {}, []
        self.keys = {seat: SeatKeys(f"{seed} {seat}") for seat in range(seats) if terms.get("signed")}
        self.names = {f"p{seat}": NAMES[seat] for seat in range(seats)}
        options = {"max_rounds": rounds} | ({"quick_setup": True} if game == "shape-up" else {})
        given = {"rules_version": find_game(game).rules_version, "options": options, "rated": True} | terms
        if "terms_start" in given:
            given["start"] = given.pop("terms_start")
        self.entries = create(
            "m_test", Terms(game=game, seats=seats, **given), self.new_seed(), "p0", self.now
        )
        self.match = replay(self.entries)
        for seat in range(seats if start else 0):
            self.join(seat, entropy and f"entropy {seat}")
        self.get_ready()

    @property
    def seat(self):
        """The seat that must act."""
        return self.match.to_act[0]

    def new_seed(self):
        seed = self.random.randbytes(32)
        self.seeds[commitment_to(seed)] = seed
        return commitment_to(seed)

    def recall(self, version):
        return replay(self.entries[:version])

    def send(self, by, command, *, chance=None, after=None):
        """With `chance`, the host picks the dice."""
        self.now += self.step_ms if after is None else after
        first, seed = self.match.version + 1, self.seeds[self.match.commitment]
        earlier = [self.seeds[commitment] for commitment in self.match.earlier_commitments]
        for entry in decide(self.match, command, Context(by, self.now, seed, self.recall, chance, earlier)):
            self.match = evolve(self.match, entry, self.recall)
            self.entries.append(entry)
        return first

    def types_from(self, version):
        return [entry.envelope.type for entry in self.entries[version - 1 :]]

    def join(self, seat, entropy=None):
        player, table = f"p{seat}", self.match.terms.table
        given = entropy_hash(entropy) if entropy else None
        keys = (self.keys[seat].key, self.keys[seat].chain) if seat in self.keys else ()
        return self.send(player, cmd.Join(player, given, None, table and table.entrants[seat], *keys))

    def legal(self, seat=None):
        seat = self.seat if seat is None else seat
        return msgspec.to_builtins(list(self.match.game.legal_actions(self.match.play, seat)))

    def body(self, seat, action, version=None):
        """What an honest seat sends for an action on a version, by default the latest."""
        seen = self.recall(version) if version else self.match
        if not self.match.has_key(seat):
            return {"action": action, "expected_version": seen.version}
        kind = action["type"]
        link = kind == "seat-ready" or (kind not in SEAT_ACTIONS and seat in seen.link_due)
        return self.keys[seat].body(seen.id, seen.version, seen.hash.hex(), action, link=link)

    def submit(self, seat, body, **more):
        return self.send(f"p{seat}", command_for(self.match, f"p{seat}", SentAction(**body)), **more)

    def act(self, seat, action, version=None, **more):
        return self.submit(seat, self.body(seat, action, version), **more)

    def move(self, action=None, **more):
        return self.act(self.seat, action or self.random.choice(self.legal()), **more)

    def get_ready(self):
        """Give the chains and first links that a signed match waits for."""
        while seats := self.match.to_get_ready:
            if self.match.signing.chain_due:
                self.act(seats[0], {"type": "seat-chain", "chain": self.keys[seats[0]].new_chain()})
            else:
                self.act(seats[0], {"type": "seat-ready"})
        return self

    def play(self, moves=10_000):
        for _ in range(moves):
            if not self.match.to_act:
                break
            self.move()
        return self

    def until_roll(self):
        """Past Shape Up's setup, so that the next move rolls dice."""
        while msgspec.to_builtins(self.match.game.view(self.match.play))["phase"] != "roll":
            self.move()
        return self

    def say(self, reason):
        salt = hashlib.sha256(b"%d" % len(self.texts)).digest()[:16]
        self.texts.append(Text(salt.hex(), reason))
        return salted_hash(salt, reason)

    def dispute(self, seat=0, reason="That was not my move.", version=None):
        dispute_id = f"d_{1 + self.types_from(1).count('dispute-raised')}"
        return self.send(f"p{seat}", cmd.Dispute(dispute_id, version or self.match.version, self.say(reason)))

    def rule(self, ruling, reason="As I saw it.", by=ADMIN, authority="admin", **more):
        if ruling == "rewind" and self.match.revealed:
            more.setdefault("commitment", self.new_seed())
        return self.send(
            by, cmd.Rule(ruling=ruling, authority=authority, reason_hash=self.say(reason), **more)
        )

    def time_out(self):
        return self.send(SERVER, cmd.JudgeDeadline(), after=self.match.deadline + 1 - self.now)

    def time_left(self, seat):
        return self.match.clocks.seats[seat].left(self.match.terms.time_control)

    def version_of(self, event_type):
        return next(e.envelope.version for e in self.entries if e.envelope.type == event_type)

    def receipt(self, version=None, key=KEY):
        return issue_receipt(self.entries[(version or self.match.version) - 1], key, self.now)

    def record(self, key=KEY):
        return write_record(self.entries, self.names, self.texts, key, self.now)

    def line_of(self, version):
        return 1 + len(self.names) + len(self.texts) + version

    def forged(self, change):
        """The record after `change` has edited its list of envelopes, hashed and signed all over again."""
        return write_record(rechained(self.entries, change), self.names, self.texts, KEY, self.now)


def plain_match(game="bump-it-up", seats=2, **more):
    """A match with the game's default options, in which time passes only when the test says so."""
    return Host(game, seats, **{"options": {}, "step_ms": 0} | more)


def rechained(entries, change):
    envelopes = [json.loads(entry.payload) for entry in entries]
    change(envelopes)
    forged, previous = [], GENESIS
    for version, envelope in enumerate(envelopes, 1):
        payload = msgspec.json.encode(envelope | {"version": version})
        previous = next_hash(previous, payload)
        forged.append(read_entry(payload, previous))
    return forged


def eventful(game="shape-up", seed=0, **terms):
    """A finished match that was disputed and rewound, then reopened under a second seed."""
    host = Host(game, 3 if game == "shape-up" else 2, seed=seed, rounds=2, **terms).play(2)
    earlier = host.match.version
    host.play(3).dispute()
    host.rule("rewind", to_version=earlier)
    earlier = host.play(1).match.version
    host.play().rule("rewind", "Play the end again.", to_version=earlier)
    host.send("p1", cmd.AddEntropy(entropy_hash("fresh")))
    return host.play()
