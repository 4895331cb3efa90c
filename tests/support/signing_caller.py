"""A player who signs in signed matches, with keys that follow from their id."""

from tests.support.api import Caller
from tests.support.seat_keys import SeatKeys


class SigningCaller(Caller):
    def __init__(self, url, token, id, name=None):
        super().__init__(url, token, id, name)
        self.keys = {}

    def keys_in(self, match):
        if match["id"] not in self.keys:
            self.keys[match["id"]] = SeatKeys(f"{self.id} {match['id']}")
        return self.keys[match["id"]]

    def join(self, match, **body):
        if match.get("signed"):
            body |= {"key": self.keys_in(match).key, "chain": self.keys_in(match).chain}
        return super().join(match, **body)

    def act(self, match, action, **more):
        if not match["signed"]:
            return super().act(match, action, **more)
        kind, seat = action["type"], match["players"].index(self.id)
        moving = not kind.startswith(("seat-", "resign"))
        link = kind == "seat-ready" or (moving and seat in match["link_due"])
        body = self.keys_in(match).body(match["id"], match["version"], match["hash"], action, link=link)
        return self.post(f"/v1/matches/{match['id']}/commands", body, **more)["match"]


def get_ready(match, players):
    """The match, once each seat has given the chain and the first link that it owes."""
    while match["unready"]:
        if match["chain_due"]:
            player = players[match["chain_due"][0]]
            match = player.act(match, {"type": "seat-chain", "chain": player.keys_in(match).new_chain()})
        else:
            match = players[match["unready"][0]].act(match, {"type": "seat-ready"})
    return match
