"""Talk to an engine that is a service: one POST for each coup, one after another."""

import json
import socket
import ssl
from collections.abc import Generator, Sequence
from contextlib import closing
from typing import Any

from odds.errors import OddsError, argument, quoted
from odds.validate.engine.address import Address
from odds.validate.engine.http_line import HttpLine, NotHttpError, TooBigError
from odds.validate.engine.transport import Request

# The first that fits is used, so each comes before the classes that it derives from.
_FAILURES = {
    TooBigError: "sent a reply of over 1 MB{cards}. Send one small object for each request",
    NotHttpError: "did not answer in HTTP. Check the port, and whether it takes http or https",
    TimeoutError: "gave no whole reply in {seconds:g} seconds{cards}. Mend that, or raise {option}",
    ConnectionRefusedError: "refused the connection. Start the service, or check the port",
    ConnectionError: "closed the connection without a whole reply{cards}. See the service's log",
    socket.gaierror: "has a host name that is not known. Check its spelling",
    ssl.SSLCertVerificationError: "has a certificate that is not trusted: {error.verify_message}. "
    "Check the host name, or set SSL_CERT_FILE to the certificate of its issuer",
    ssl.SSLError: "did not agree on TLS. Check the port, whether it takes http or https, and "
    "whether it needs {cert}",
    OSError: "cannot be reached: {error.strerror}. Check the address and the network",
}


def ask_service(
    address: Address, request: Request, count: int, timeout: float
) -> Generator[Any, None, None]:
    """The reply of the service at `address` to each of `count` lists of cards."""
    with closing(HttpLine(address, timeout)) as line:
        for cards in map(request, range(count)):
            yield _ask(line, cards)


def _ask(line: HttpLine, cards: Sequence[str]) -> Any:
    try:
        status, body = line.post(b'{"cards": ["%b"]}' % '", "'.join(cards).encode())
    except (OSError, NotHttpError, TooBigError) as error:
        what = next(text for kind, text in _FAILURES.items() if isinstance(error, kind)).format(
            cards=_to(cards),
            seconds=line.timeout,
            option=argument("timeout"),
            cert=argument("cert"),
            error=error,
        )
        raise _failure(line.address, what) from None
    if status >= 300:
        what = f"answered with status {status}{_to(cards)}. {_remedy(status)}"
        raise _failure(line.address, what, body)
    try:
        return json.loads(body.decode(errors="replace").lstrip("\ufeff"))
    except (ValueError, RecursionError):
        what = f'sent a reply that is not JSON{_to(cards)}. Send one like {{"winner": "banker"}}'
        raise _failure(line.address, what, body) from None


def _to(cards: Sequence[str]) -> str:
    return f" (the cards were {' '.join(cards)})"


def _remedy(status: int) -> str:
    if status < 400:
        return "No redirect is followed, so give the final address"
    if status in (401, 403):
        return f"Give a key that it accepts with {argument('headers')}, or a {argument('cert')}"
    if status in (404, 405, 501):
        return "Check the path, and that it takes POST"
    if status == 429:
        return "Lift its limit on requests"
    return "See the service's log, and mend that first"


def _failure(address: Address, what: str, body: bytes = b"") -> OddsError:
    # An error page may repeat the request, secrets and all.
    text = "" if address.secrets else body.decode(errors="replace").strip()
    said = f" It said: {quoted(text)}" if text else ""
    return OddsError(f"the engine at {address.name} {what}.{said}")
