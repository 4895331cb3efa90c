from contextlib import suppress
from random import Random

import pytest
from fido2.utils import websafe_decode, websafe_encode

from tests.support.authenticator import Authenticator
from turnlog.domain.recovery_phrases import typed_phrase
from turnlog.domain.refusals import Forbidden, Malformed, NotFound
from turnlog.domain.reserved_names import account_name
from turnlog.infra.webauthn import CHALLENGE_MS, RelyingParty
from turnlog.services.http.user_agents import device_name
from turnlog.services.runtime.players import ERASED, THE_ADMIN


@pytest.mark.parametrize(
    "name",
    [
        *(THE_ADMIN.name, ERASED, "Greedy bot 1", "strong BOT 12", "ADMIN", "the_admin.", "T h e a d m i n"),
        *("Thе аdmіn", "ΤΗΕ ΑDΜΙΝ", "тне admin", "Ｔｈｅ ａｄｍｉｎ", "𝐓𝐡𝐞 𝒶𝒹𝓂𝒾𝓃", "ᴛʜᴇ ᴀᴅᴍɪɴ", "ⓐⓓⓜⓘⓝ"),
        *(
            "Thé ädmın",
            "The ađmin",
            "The adrnin",
            "The adm1n",
            "Erased pIayer",
            "Erased p|ayer",
            "Rand0m b0t l",
        ),
        *("The\u00adadmin\u200d", "The admin\u3164", "The admin\ufe0f ✓", "Eraſed player", "Greedy bot ①"),
    ],
)
def test_a_name_that_reads_as_the_servers_own_is_refused(name):
    with pytest.raises(Malformed, match="keeps for itself"):
        account_name(name)


@pytest.mark.parametrize(
    "name",
    ["Adam", "Admir", "Badminton", "Ada (admin's niece)", "My greedy bot", "Greedy", "Админ", "李雷", "🎲"],
)
def test_other_names_are_free(name):
    assert account_name(name) == name


def test_a_phrase_is_read_however_it_is_typed_and_never_quoted():
    phrase = "zoo able cat dog year wolf tiger zebra"
    assert typed_phrase(" ZOO, able-Cat\ndog  year\u00a0wolf ｔiger zebra. ") == phrase
    with pytest.raises(NotFound, match=r"^Word 3 of that recovery phrase is misspelt\.$"):
        typed_phrase(phrase.replace("cat", "kat"))
    with pytest.raises(NotFound, match="8 words, and that has 7"):
        typed_phrase(phrase[4:])


@pytest.mark.parametrize(
    ("agent", "name"),
    [
        (
            "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/126 Mobile Safari/537.36",
            "Chrome on Android",
        ),
        (
            "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Version/17.5 Safari/604.1",
            "Safari on an iPhone",
        ),
        ("Mozilla/5.0 (Windows NT 10.0; Win64; x64) Chrome/126 Safari/537.36 Edg/126", "Edge on Windows"),
        ("curl/8.5.0", "curl"),
        ("<script>", None),
    ],
)
def test_a_device_is_named_as_its_owner_would(agent, name):
    assert device_name(agent) == name


def test_a_passkeys_challenge_runs_out():
    url = "https://club.example"
    answer = Authenticator(url).assertion(RelyingParty(url, b"secret", 0).request_options())
    with pytest.raises(Forbidden, match="too long"):
        RelyingParty(url, b"secret", CHALLENGE_MS + 1).check_request(b"", answer)


def test_a_damaged_answer_of_a_passkey_is_refused_and_never_crashes():
    url, random = "https://club.example", Random(1)
    party, passkey = RelyingParty(url, b"secret", 0), Authenticator(url)
    creation = passkey.creation_for(party.creation_options("p_ada", "Ada", []))
    assertion = passkey.assertion(party.request_options())

    def damaged(answer):
        field = random.choice(sorted(answer["response"]))
        data = bytearray(websafe_decode(answer["response"][field]))
        data[random.randrange(len(data))] ^= random.randrange(1, 256)
        return answer | {"response": answer["response"] | {field: websafe_encode(bytes(data))}}

    credential = party.check_creation("p_ada", creation).credential
    for _ in range(1000):
        with pytest.raises(Forbidden):
            party.check_request(credential, damaged(assertion))
        with suppress(Forbidden):  # Nothing signs a new passkey, so a damaged key may be kept.
            party.check_request(party.check_creation("p_ada", damaged(creation)).credential, assertion)
