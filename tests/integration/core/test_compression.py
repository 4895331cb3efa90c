from tests.support.api import play, start_match, stranger


def test_pages_and_long_answers_are_compressed_for_those_who_ask(server):
    match, players = start_match(server)
    play(match, players, 30)
    for path in (f"/v1/matches/{match['id']}/replay", f"/v1/matches/{match['id']}/events", "/play"):
        packed, plain, declined = (
            stranger(server).send("GET", path, headers={"Accept-Encoding": accepted})
            for accepted in ("br, gzip", "identity", "gzip;q=0")
        )
        encodings = [each.headers.get("content-encoding") for each in (packed, plain, declined)]
        assert encodings == ["gzip", None, None]
        assert (packed.content, plain.headers["vary"]) == (plain.content, "accept-encoding")
        assert int(packed.headers["content-length"]) < len(plain.content) / 2


def test_a_move_and_its_feed_go_as_they_are(server):
    match, players = start_match(server)
    path, headers = f"/v1/matches/{match['id']}", {"Accept-Encoding": "gzip"}
    move = {"action": match["legal"][0], "expected_version": match["version"]}
    with stranger(server).feed(f"{path}/feed", headers, after=match["version"]) as events:
        answer = players[match["to_act"][0]].send("POST", f"{path}/commands", move, headers=headers)
        assert "content-encoding" not in answer.headers
        assert next(events)["data"]["move"] == 1
