"""A season as its organizer runs it over HTTP."""

from tests.support.api import new_player, stranger
from tests.support.hall import Hall


class League:
    def __init__(self, server, **settings):
        self.server, self.public = server, stranger(server)
        self.organizer = new_player(server, "The organizer")
        self.id = self.organizer.post("/v1/seasons", {"name": "Winter League", **settings})["id"]
        self.path = f"/v1/seasons/{self.id}"

    def call(self, method, path="", body=None, **more):
        return self.organizer.call(method, self.path + path, body, **more)

    def counted(self, *names, **settings):
        """A tournament that was made apart, and is counted. Whoever is named earlier wins."""
        hall = Hall(self.server, director=self.organizer, **settings)
        for name in names:
            hall.add(name)
        self.call("PUT", f"/tournaments/{hall.id}")
        return hall

    def evening(self, *members, **settings):
        """The next one, with these ticked off."""
        made = self.call("POST", "/tournaments", settings)
        hall = Hall(self.server, director=self.organizer, id=made["id"])
        for member in members:
            self.call("PUT", f"/tournaments/{hall.id}/members/{member['id']}")
        hall.entrants = hall.get("/entrants")["entrants"]
        return hall

    def members(self):
        return self.public.get(f"{self.path}/members", limit=1000)["members"]

    def member(self, name):
        (found,) = (each for each in self.members() if each["name"] == name)
        return found

    def standings(self):
        return self.public.get(f"{self.path}/standings", limit=1000)["entries"]

    def table(self):
        return [(entry["name"], entry["points"], entry["events"]) for entry in self.standings()]
