"""Posts one message to one endpoint, and never to an address that has not been checked."""

import asyncio
import base64
import socket
import ssl
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from ipaddress import ip_address

import httpx

from turnlog.infra.webhooks.addresses import Address, is_public, spelled_addresses

ANSWER_SECONDS = 15
CONNECT_SECONDS = 5
LOOK_UP_SECONDS = 5
LOOK_UPS_AT_ONCE = 32


class Undelivered(Exception):
    """Its message is for the endpoint's owner. It holds nothing from the URL or from the answer's text."""

    def __init__(self, why: str, *, gone: bool = False, wait_ms: int = 0) -> None:
        super().__init__(why)
        self.gone, self.wait_ms = gone, wait_ms


class WebhookSender:
    def __init__(self, *, allow_private: bool) -> None:
        self._allow_private = allow_private
        # Its own threads, so that a slow name server holds up nothing else in the process.
        self._looking_up = ThreadPoolExecutor(LOOK_UPS_AT_ONCE, "webhook-look-up")

    def close(self) -> None:
        self._looking_up.shutdown(wait=False, cancel_futures=True)

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        return httpx.create_ssl_context()

    async def addresses(self, url: httpx.URL) -> list[Address]:
        """Where the URL leads now. One address that is not public refuses them all."""
        host = url.raw_host.decode()
        found = spelled_addresses(host) or await self._look_up(host)
        if not self._allow_private and not all(map(is_public, found)):
            raise Undelivered(
                "The host's address is not a public one. "
                "The server's operator can allow that with TURNLOG_WEBHOOKS_PRIVATE=allow."
            )
        return found

    async def _look_up(self, host: str) -> list[Address]:
        ask = partial(socket.getaddrinfo, host, None, type=socket.SOCK_STREAM)
        try:
            async with asyncio.timeout(LOOK_UP_SECONDS):
                found = await asyncio.get_running_loop().run_in_executor(self._looking_up, ask)
        except (OSError, ValueError):
            raise Undelivered("The host's name could not be looked up.") from None
        return list(dict.fromkeys(ip_address(place[0]) for *_, place in found))

    async def post(self, url: httpx.URL, headers: dict[str, str], body: bytes) -> None:
        """Returns only if the endpoint took the message."""
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                response = await self._post_to_first(await self.addresses(url), url, headers, body)
        except TimeoutError:
            raise Undelivered(f"The endpoint did not answer within {ANSWER_SECONDS} seconds.") from None
        except (httpx.TransportError, OSError):
            raise Undelivered("The endpoint broke the connection, or did not answer in HTTP.") from None
        if not response.is_success:
            wait = response.headers.get("retry-after", "")[:9]
            note = " Redirects are not followed." if response.is_redirect else ""
            raise Undelivered(
                f"The endpoint answered {response.status_code}.{note}",
                gone=response.status_code == httpx.codes.GONE,
                wait_ms=1000 * int(wait) if wait.isdecimal() else 0,
            )

    async def _post_to_first(
        self, addresses: list[Address], url: httpx.URL, headers: dict[str, str], body: bytes
    ) -> httpx.Response:
        headers = headers | {"host": url.netloc.decode()}
        if url.userinfo:
            credentials = base64.b64encode(f"{url.username}:{url.password}".encode())
            headers["authorization"] = f"Basic {credentials.decode()}"
        extensions = {"sni_hostname": url.raw_host.decode(), "timeout": {"connect": CONNECT_SECONDS}}
        for address in addresses:
            # By number, so that no second look-up can give another answer. TLS still checks the name.
            pinned = httpx.URL(scheme=url.scheme, host=str(address), port=url.port, raw_path=url.raw_path)
            request = httpx.Request("POST", pinned, headers=headers, content=body, extensions=extensions)
            try:
                # A bare transport has no proxy, redirect, cookie or log line. The body is never read.
                async with httpx.AsyncHTTPTransport(verify=self._tls, trust_env=False) as transport:
                    return await transport.handle_async_request(request)
            except (httpx.ConnectError, httpx.ConnectTimeout) as error:
                if _is_about_certificate(error):
                    raise Undelivered("The endpoint's TLS certificate is not valid for its host.") from None
        raise Undelivered("No connection could be made to the endpoint.")


def _is_about_certificate(error: BaseException | None) -> bool:
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None
