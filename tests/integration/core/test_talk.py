"""Table talk and announcements: who reads what, when, and what becomes of it."""

import pytest

from tests.support.api import admin, new_player, play, start_match, stranger
from tests.support.commands import turnlog
from tests.support.hall import Hall
from tests.support.stores import sql
from tests.support.waiting import eventually
from turnlog.domain.talk import MAX_MESSAGE
from turnlog.services.runtime.limits import MESSAGES


def talk_of(match):
    return f"/v1/matches/{match['id']}/talk"


def say(caller, match, text, **more):
    return caller.post(talk_of(match), {"text": text}, **more)


def read(caller, match, **params):
    return [message["text"] for message in caller.get(talk_of(match), **params)["messages"]]


def feed_of(caller, match, **params):
    return caller.feed(f"/v1/matches/{match['id']}/feed", talk="true", after=match["version"], **params)


def next_named(events, name):
    return next(event["data"] for event in events if event.get("event") == name)


def test_seats_read_the_spectators_only_after_the_end_and_talk_moves_no_version(server):
    match, (ada, ben) = start_match(server)
    cy, match = new_player(server, "Cy"), play(match, [ada, ben], 2)
    sent = say(ada, match, " Good\n luck <b> ")
    assert sent | {"id": "", "at": ""} == {
        "id": "",
        "at": "",
        "room": "players",
        "by": ada.id,
        "name": "Player 0",
        "seat": 0,
        "text": "Good luck <b>",
        "version": match["version"],
        "move": 2,
    }
    assert say(cy, match, "Push the 3!")["room"] == "spectators"
    assert say(admin(server), match, "Play on.")["room"] == "players"
    everything = ["Good luck <b>", "Push the 3!", "Play on."]
    assert sorted(read(cy, match)) == sorted(read(stranger(server), match)) == sorted(everything)
    assert read(ben, match) == read(ada, match) == ["Good luck <b>", "Play on."]
    assert ben.match(match)["version"] == match["version"]
    dossier = ben.get(f"/v1/matches/{match['id']}/dossier", at=match["version"])
    assert [message["text"] for message in dossier["talk"]] == ["Good luck <b>", "Play on."]
    ben.resign(match)
    assert sorted(read(ben, match)) == sorted(everything)
    assert b"luck" not in ben.send("GET", f"/v1/matches/{match['id']}/record").content


def test_pages_give_every_message_of_both_rooms_once_and_a_repeated_request_sends_one(server):
    match, (ada, _) = start_match(server)
    cy = new_player(server, "Cy")
    sent = [say(cy if number % 3 else ada, match, f"No. {number}", key=f"k{number}") for number in range(7)]
    assert say(ada, match, "No. 0", key="k0") == sent[0]
    found, cursor = [], "0"
    while cursor:
        page = cy.get(talk_of(match), limit=2, cursor=cursor)
        found, cursor = found + page["messages"], page["next"]
    assert sorted(found, key=lambda message: message["text"]) == sent
    assert [each["at"] for each in found] == sorted(each["at"] for each in found)
    cy.refused("malformed", "GET", talk_of(match), params={"cursor": "1.x"})


def test_the_delay_holds_back_the_players_room_in_lists_and_feeds_but_not_the_spectators(server):
    match, (ada, ben) = start_match(server, spectator_delay_seconds=3600)
    cy, match = new_player(server, "Cy"), play(match, [ada, ben], 1)
    with feed_of(cy, cy.match(match)) as events:
        assert next_named(events, "talk")["messages"] == []
        say(ada, match, "I rolled a six.")
        assert say(cy, match, "Has it begun?")["move"] == 0
        assert next_named(events, "talk-message")["text"] == "Has it begun?"
    page = cy.get(talk_of(match), limit=1)
    assert ([each["text"] for each in page["messages"]], page["next"]) == (["Has it begun?"], None)
    assert read(ben, match) == ["I rolled a six."]

    brief, (ada, _) = start_match(server, spectator_delay_seconds=0.3)
    with feed_of(cy, {"id": brief["id"], "version": 0}) as events:
        next_named(events, "talk")
        say(ada, brief, "In a moment.")
        assert next_named(events, "talk-message")["text"] == "In a moment."
    assert read(cy, brief) == ["In a moment."]


def test_a_private_match_keeps_its_talk_to_those_with_its_invite(server):
    match, (ada, _) = start_match(server, private=True)
    cy, invite = new_player(server, "Cy"), {"invite": match["invite"]}
    say(ada, match, "Between us.")
    cy.refused("not-found", "GET", talk_of(match))
    cy.refused("not-found", "POST", talk_of(match), {"text": "Hello?"})
    stranger(server).refused("unauthenticated", "POST", talk_of(match), {"text": "Hello?"}, params=invite)
    say(cy, match, "Invited.", params=invite)
    assert sorted(read(cy, match, **invite)) == ["Between us.", "Invited."]


def test_a_feed_stops_carrying_the_spectators_once_its_watcher_sits_down(server):
    ada, ben, cy = (new_player(server, name) for name in ("Ada", "Ben", "Cy"))
    match = ada.join(ada.post("/v1/matches", {"game": "bump-it-up", "seats": 2}))
    with feed_of(ben, match) as bens, feed_of(cy, match) as cys:
        for events in (bens, cys):  # What is said before this comes as part of it.
            next_named(events, "talk")
        say(cy, match, "Sit down, Ben.")
        assert next_named(bens, "talk-message")["text"] == "Sit down, Ben."
        ben.join(match)
        say(cy, match, "Now push the 3.")
        assert [next_named(cys, "talk-message")["text"] for _ in range(2)][1] == "Now push the 3."
        say(ada, match, "Hello.")
        events = [next(bens)]
        while events[-1].get("event") != "talk-message":
            events.append(next(bens))
    assert events.pop()["data"]["text"] == "Hello."
    assert [int(event["id"]) for event in events] == list(range(3, ben.match(match)["version"] + 1))


def test_a_message_that_a_moderator_removes_leaves_open_pages(server):
    match, (ada, ben) = start_match(server)
    rude = say(ada, match, "Something rude.")
    with feed_of(ben, match) as events:
        assert next_named(events, "talk")["messages"] == [rude]
        admin(server).call("DELETE", f"/v1/moderation/messages/{rude['id']}", {"reason": "Rude."})
        assert next_named(events, "talk-removed") == {"id": rude["id"]}
    assert read(ben, match) == []


@pytest.mark.parametrize("text", ["", "  \u200b ", "x" * (MAX_MESSAGE + 1), "a\0b", "a\u202eb", 7])
def test_a_bad_message_is_refused(server, text):
    match, (ada, _) = start_match(server)
    ada.refused("malformed", "POST", talk_of(match), {"text": text})
    assert read(ada, match) == []


def test_talk_is_limited_in_rate_goes_with_its_author_and_leaves_a_log_that_audits(start_server):
    server = start_server(env={"TURNLOG_RATE_LIMITS": "on"})
    match, (ada, ben) = start_match(server)
    answers = (ada.send("POST", talk_of(match), {"text": "Spam"}) for _ in range(5 * MESSAGES.burst))
    assert next(answer for answer in answers if answer.status_code != 201).status_code == 429
    say(ben, match, "x" * MAX_MESSAGE)
    ada.delete(f"/v1/players/{ada.id}")
    assert read(ben, match) == ["x" * MAX_MESSAGE]
    assert not sql(server.database_url, "SELECT 1 FROM texts WHERE body = 'Spam'")
    assert not sql(server.database_url, "SELECT 1 FROM events WHERE position('Spam' IN payload) > 0")
    assert "Spam" not in server.log()
    turnlog("audit", settings=server.settings)


def test_staff_announce_to_the_hall_and_a_director_switches_talk_off(server):
    hall = Hall(server, 2, play="online")
    hall.claim()
    match, (ada, _) = hall.sit(hall.publish(1)["tables"][0])
    hall.refused("forbidden", "POST", "/announcements", {"text": "I won."}, by=ada)
    hall.refused("forbidden", "PUT", "/talk", {"on": False}, by=ada)
    own = say(ada, match, "Hello.")
    assert own["name"] == match["names"][0]
    hall.refused("forbidden", "DELETE", f"/announcements/{own['id']}")
    with hall.public.feed(f"{hall.path}/feed", announcements="true") as wall, feed_of(ada, match) as phone:

        def told():
            one, other = (next_named(events, "announcements") for events in (wall, phone))
            assert one == other
            return one["current"] and one["current"]["text"], one["talk_on"]

        assert told() == (None, True)
        hall.post("/announcements", {"text": "Lunch at one."})
        assert told() == ("Lunch at one.", True)
        wrong = hall.post("/announcements", {"text": "Lunch is off."})
        assert told() == ("Lunch is off.", True)
        hall.director.delete(f"{hall.path}/announcements/{wrong['id']}")
        assert told() == (None, True)
        hall.put("/talk", {"on": False})
        assert told() == (None, False)
    assert "switched talk off" in ada.refused("conflict", "POST", talk_of(match), {"text": "Hello?"})
    assert say(hall.director, match, "Quiet, please.")["seat"] is None
    assert (read(ada, match), ada.get(talk_of(match))["on"]) == (["Hello.", "Quiet, please."], False)
    hall.put("/talk", {"on": True})
    say(ada, match, "Thanks.")
    assert [each["text"] for each in hall.get("/announcements")["messages"]] == ["Lunch at one."]
    hall.director.delete(hall.path)
    hall.refused("not-found", "GET", "/announcements")
    eventually(lambda: not sql(server.database_url, "SELECT 1 FROM texts WHERE body = 'Lunch at one.'"))
