"""A passkey in software, for the answers that no browser would give."""

import secrets
from hashlib import sha256
from urllib.parse import urlsplit

import httpx
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from fido2.cose import ES256
from fido2.utils import websafe_decode, websafe_encode
from fido2.webauthn import AttestationObject, AttestedCredentialData, AuthenticatorData, CollectedClientData

from tests.support.api import Caller

FROM_A_PAGE = {"X-CSRF-Token": "none", "Cookie": ""}
PRESENT, VERIFIED, ATTESTED = 0x01, 0x04, 0x40


class Authenticator:
    def __init__(self, url):
        self.url, self.id, self.count = url, secrets.token_bytes(16), 0
        self.key = ec.generate_private_key(ec.SECP256R1())

    def _signed_parts(self, kind, options, flags, origin=None, credential=b""):
        self.count += 1
        client = CollectedClientData.create(kind, websafe_decode(options["challenge"]), origin or self.url)
        site = sha256(urlsplit(self.url).hostname.encode()).digest()
        return client, AuthenticatorData.create(site, flags, self.count, credential)

    def _answer(self, **response):
        encoded = {name: websafe_encode(value) for name, value in response.items()}
        return dict.fromkeys(("id", "rawId"), websafe_encode(self.id)) | {
            "type": "public-key",
            "response": encoded,
        }

    def creation(self, player):
        return self.creation_for(player.post("/session/passkeys/options"))

    def creation_for(self, options):
        public = ES256.from_cryptography_key(self.key.public_key())
        credential = AttestedCredentialData.create(bytes(16), self.id, public)
        client, data = self._signed_parts(
            "webauthn.create", options, PRESENT | VERIFIED | ATTESTED, None, credential
        )
        return self._answer(
            clientDataJSON=client, attestationObject=AttestationObject.create("none", data, {})
        )

    def add_to(self, player):
        player.post("/session/passkeys", self.creation(player))
        return self

    def assertion(self, options=None, flags=PRESENT | VERIFIED, origin=None):
        options = options or Caller(self.url).post("/session/passkey/challenge")
        client, data = self._signed_parts("webauthn.get", options, flags, origin)
        signature = self.key.sign(data + client.hash, ec.ECDSA(hashes.SHA256()))
        return self._answer(clientDataJSON=client, authenticatorData=data, signature=signature)

    def sign_in(self, answer=None):
        """The id of the player who is signed in, or else the refusal's status."""
        response = httpx.post(
            f"{self.url}/session/passkey",
            json=answer or self.assertion(),
            headers=FROM_A_PAGE,
            trust_env=False,
        )
        return response.json()["player"]["id"] if response.is_success else response.status_code
