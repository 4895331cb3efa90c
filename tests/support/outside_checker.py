"""A verifier of chains, signatures, links, salts and rolls from docs/record-format.md, with no Turnlog."""

import hashlib
import hmac
import itertools
import json

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def check_signature(key, signature, message):
    Ed25519PublicKey.from_public_bytes(bytes.fromhex(key)).verify(bytes.fromhex(signature), message)


def dice_key(seed, match_id, entropy_hashes, links=None):
    name = "turnlog-chance-1" if links is None else "turnlog-chance-2"
    lines = [name, match_id] + [given or "" for given in (*entropy_hashes, *(links or ()))]
    return hmac.digest(seed, "\n".join(lines).encode(), "sha256")


def draw(key, counter, bound):
    width = next(width for width in itertools.count(1) if bound - 1 < 256**width)
    for attempt in range(100):
        block = hmac.digest(key, f"{counter}:{attempt}".encode(), "sha256")
        for index in range(32 // width):
            number = int.from_bytes(block[index * width : (index + 1) * width], "big")
            if number < 256**width - 256**width % bound:
                return number % bound
    raise AssertionError("no fair number")


def check_receipt(receipt):
    parts = ["turnlog-receipt-1", *(receipt[field] for field in ("stream", "version", "hash", "issued_at"))]
    check_signature(receipt["key"], receipt["signature"], "\n".join(map(str, parts)).encode())


def check_record(data):
    """Raises if the record is bad. Returns how many draws it derived."""
    *lines, last = filter(None, (line.strip() for line in data.split(b"\n")))
    heads, bodies, hashes = {"event": "00" * 32, "notes": "00" * 32}, {}, []
    for line in lines:
        kind, body = (
            line[2 : line.index(b'":')].decode(),
            line[line.index(b":") + 1 : line.rindex(b',"hash":')],
        )
        chain = "event" if kind == "event" else "notes"
        heads[chain] = sha256(bytes.fromhex(heads[chain]) + body)
        assert heads[chain] == json.loads(line)["hash"], "chain"
        bodies.setdefault(kind, []).append(json.loads(body))
        hashes += [heads[chain]] * (kind == "event")
    body = last[last.index(b":") + 1 : last.rindex(b',"signature":')]
    end, events = json.loads(body), bodies["event"]
    check_signature(end["key"], json.loads(last)["signature"], b"turnlog-record-1\n" + body)
    assert (end["hash"], end["notes_hash"]) == (heads["event"], heads["notes"]), "end"
    assert [event["version"] for event in events] == list(range(1, end["version"] + 1))
    for text in bodies.get("text", ()):
        assert sha256(bytes.fromhex(text["salt"]) + text["body"].encode()) in json.dumps(events), "text"
    if bodies["header"][0]["kind"] != "match":
        return 0
    check_moves(events, hashes)
    return check_draws(events)


def check_moves(events, hashes):
    seats, keys, tips, last = {}, {}, {}, {}
    for event in events:
        data, cause = event["data"], event.get("cause", {})
        seat, command = seats.get(cause.get("by")), cause.get("command", {})
        if keys.get(seat) and command["type"] in ("act", "seat-act", "resign"):
            assert "signature" in command or event["type"] == "seat-key-replaced", "unsigned"
        if "signature" in command:
            assert last.get(seat, 0) < command["expected_version"] < event["version"], "replayed"
            last[seat] = command["expected_version"]
            action = json.dumps(command["action"], sort_keys=True, separators=(",", ":"), ensure_ascii=False)
            seen, link = hashes[last[seat] - 1], command.get("link", "")
            message = "\n".join(["turnlog-move-2", event["stream"], seen, link, action])
            check_signature(keys[seat], command["signature"], message.encode())
        if "link" in command:
            assert sha256(bytes.fromhex(command["link"])) == tips[seat], "link"
            tips[seat] = command["link"]
        if event["type"] == "seat-taken":
            seats[data["player"]] = data["seat"]
        if event["type"] in ("seat-taken", "seat-key-replaced"):
            keys[data["seat"]] = data.get("key")
        if event["type"] in ("seat-taken", "seat-key-replaced", "seat-chain-committed"):
            tips[data["seat"]] = data.get("chain")


def check_draws(events):
    terms, counter, derived = events[0]["data"]["terms"], itertools.count(), 0
    entropy, links = [None] * terms["seats"], [None] * terms["seats"] if terms.get("signed") else None
    revealed = (bytes.fromhex(each["data"]["seed"]) for each in events if each["type"] == "seed-revealed")
    seeds, seats, commitments = {sha256(seed): seed for seed in revealed}, {}, []
    for event in events:
        data, cause = event["data"], event.get("cause", {})
        if event["type"] in ("seat-taken", "seed-entropy-added"):
            entropy[data["seat"]] = data["entropy_hash"]
        if event["type"] == "seat-taken":
            seats[data["player"]] = data["seat"]
        if link := cause.get("command", {}).get("link"):
            links[seats[cause["by"]]] = link
        if cause:
            seed = seeds.get(commitments[-1]) if commitments else None
        for bound, outcome in cause.get("draws", ()):
            number = next(counter)
            if seed:
                assert draw(dice_key(seed, event["stream"], entropy, links), number, bound) == outcome, "roll"
                derived += 1
        if terms.get("hidden") and seed:
            lines = f"turnlog-salt-2\n{event['stream']}\n{event['version']}".encode()
            assert event["salt"] == hmac.digest(seed, lines, "sha256")[:16].hex(), "salt"
        if event["type"] in ("match-created", "seed-committed"):
            commitments.append(data["commitment"])
    assert seeds.keys() <= set(commitments), "seed"
    return derived
