"""A tournament as its director runs it over HTTP."""

from tests.support.api import new_player, stranger
from tests.support.waiting import eventually


class Hall:
    def __init__(self, server, players=0, director=None, id=None, **settings):
        self.server, self.public = server, stranger(server)
        self.director = director or new_player(server, "The director")
        usual = {"name": "Open", "game": "Any game", "play": "table", "format": "swiss", "table_size": 2}
        if settings.get("play") == "online":
            usual["game"] = "bump-it-up"
        self.id = id or self.director.post("/v1/tournaments", usual | settings)["id"]
        self.path = f"/v1/tournaments/{self.id}"
        self.entrants = []
        """As the director got them, in order of entry."""
        self.players = {}
        """The player of each entrant who has been claimed."""
        if players:
            self.paste("\n".join(f"Player {number}" for number in range(1, players + 1)).encode())

    @property
    def ids(self):
        return [entrant["id"] for entrant in self.entrants]

    def get(self, path="", **params):
        return self.director.get(self.path + path, **params)

    def post(self, path, body=None, **more):
        return self.director.post(self.path + path, body, **more)

    def put(self, path, body=None, **more):
        return self.director.put(self.path + path, body, **more)

    def refused(self, slug, method, path, body=None, by=None, **more):
        return (by or self.director).refused(slug, method, self.path + path, body, **more)

    def add(self, name, **more):
        self.entrants.append(self.post("/entrants", {"name": name, **more}))
        return self.entrants[-1]

    def paste(self, data, **more):
        added = self.post("/entrants/import", content=data, headers={"Content-Type": "text/csv"}, **more)
        self.entrants += added["entrants"]
        return added["entrants"]

    def claim(self, *entrants):
        """By default everyone, each by a new player."""
        for entrant in entrants or self.entrants:
            self.players[entrant["id"]] = player = new_player(self.server, entrant["name"])
            player.post(f"{self.path}/entrants/claim", {"code": entrant["code"]})

    def publish(self, number):
        self.put(f"/rounds/{number}")
        return self.post(f"/rounds/{number}/publish")

    def in_order(self, table):
        """Places by which the earlier entrant always does better."""
        return {
            entrant: place for place, entrant in enumerate(sorted(table["entrants"], key=self.ids.index), 1)
        }

    def result(self, table, places=None, preview=False, **more):
        path = f"/rounds/{table['round']}/tables/{table['number']}/result"
        body = {"places": places or self.in_order(table), **more}
        return self.put(path, body, params={"preview": "true"} if preview else None)

    def play(self, number):
        round = self.publish(number)
        for table in round["tables"]:
            self.result(table)
        return round

    def standings(self, **params):
        return self.public.get(f"{self.path}/standings", limit=1000, **params)["entries"]

    def points(self):
        return {entry["entrant_id"]: entry["points"] for entry in self.standings()}

    def table(self, table):
        return self.public.get(f"{self.path}/rounds/{table['round']}/tables/{table['number']}")

    def until_table(self, table, status):
        eventually(lambda: self.table(table)["status"] == status)
        return self.table(table)

    def match(self, table):
        return self.director.match({"id": table["match_id"]})

    def sit(self, table):
        """Its running match, and the players by seat."""
        players = [self.players[entrant] for entrant in table["entrants"]]
        for player in reversed(players):
            match = player.join({"id": table["match_id"]}, entropy=f"entropy of {player.id}")
        return match, players

    def resign_all_but_first(self, table):
        match, players = self.sit(table)
        for player in reversed(players[1:]):
            match = player.resign(match)
        return match
