"""A player's receipt: the server's signature on a stream's hash at one version."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from turnlog.domain.chain import Entry
from turnlog.domain.record.format import Hex32, Id, Moment, Version
from turnlog.domain.record.normalize import as_utf8
from turnlog.domain.record.signing import SigningKey, is_valid_signature
from turnlog.domain.refusals import Malformed

RECEIPT_FORMAT = 1
"""A receipt holds only a hash, so it serves a stream of any format."""


class Receipt(Struct, frozen=True):
    format: int
    stream: Id
    version: Version
    hash: Hex32
    issued_at: Moment
    key: Hex32
    signature: Annotated[str, Meta(max_length=128)]


def _message(stream: str, version: int, digest: str, issued_at: int) -> bytes:
    """The signed bytes. They come from the values, so a receipt survives any tool that rewrites JSON."""
    return f"turnlog-receipt-1\n{stream}\n{version}\n{digest}\n{issued_at}".encode()


def issue_receipt(entry: Entry, key: SigningKey, now: int) -> Receipt:
    facts = entry.envelope.stream, entry.envelope.version, entry.hash.hex(), now
    return Receipt(RECEIPT_FORMAT, *facts, key.public, key.sign(_message(*facts)))


def read_receipt(data: bytes) -> Receipt:
    """A receipt whose signature is good. Any other proves nothing, and is `Malformed`."""
    try:
        receipt = msgspec.json.decode(as_utf8(data), type=Receipt)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Malformed(f"That is not a receipt: {error}.") from None
    if receipt.format != RECEIPT_FORMAT:
        raise Malformed(
            f"The receipt has format {receipt.format}, and this Turnlog reads format {RECEIPT_FORMAT}."
        )
    message = _message(receipt.stream, receipt.version, receipt.hash, receipt.issued_at)
    if not is_valid_signature(receipt.key, message, receipt.signature):
        raise Malformed("The receipt does not match its signature, so it was changed and proves nothing.")
    return receipt
