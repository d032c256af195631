"""The address of an engine that is a service, with its secrets kept apart from its name."""

import re
from base64 import b64encode
from typing import NamedTuple
from urllib.parse import SplitResult, quote, unquote, unquote_to_bytes, urlsplit

from odds.errors import OddsError

_PORTS = {"http": 80, "https": 443}
_KEPT = "%/?:@!$&'()*+,;=[]"


class Address(NamedTuple):
    """`name` has no user, password or query; `head` is a request's lines before its length."""

    name: str
    host: str
    port: int
    secure: bool
    head: bytes
    secrets: list[str]


def read_address(url: str) -> Address:
    """No error quotes `url`, since there is no telling where a faulty one keeps its password."""
    if not url.lower().startswith(("http://", "https://")):
        raise OddsError(
            "that text is not an engine's address. Start it with http:// or https://, or give a "
            "command as separate words."
        )
    try:
        return _address(urlsplit(url))
    except ValueError:
        raise OddsError(
            "the engine's address cannot be read. Write it like http://localhost:8000/deal, and "
            "percent-encode any / ? # in a password, and any @ after the host."
        ) from None


def _address(parts: SplitResult) -> Address:
    host = (parts.hostname or "").encode("idna").decode()
    # A later @ may end a password, whose start would then be called as the host.
    if not re.fullmatch(r"[\w.:-]+", host) or "@" in parts.path + parts.query + parts.fragment:
        raise ValueError
    place = f"[{host}]" if ":" in host else host
    port = _PORTS[parts.scheme]
    if parts.port is not None:
        place, port = f"{place}:{parts.port}", parts.port
    path = quote(parts.path, _KEPT)
    query = f"?{quote(parts.query, _KEPT)}" if parts.query else ""
    head = (
        f"POST {path or '/'}{query} HTTP/1.1\r\nHost: {place}\r\nUser-Agent: odds\r\n"
        "Content-Type: application/json\r\nAccept: application/json\r\n"
        f"Accept-Encoding: identity\r\n{_authorization(parts)}"
    )
    login = [parts.username, parts.password, *_authorization(parts).split()[2:]]
    values = [pair.split("=", 1)[-1] for pair in parts.query.split("&")]
    secrets = [form for text in filter(None, login + values) for form in (text, unquote(text))]
    name = f"{parts.scheme}://{place}{path}"
    return Address(name, host, port, parts.scheme == "https", head.encode(), secrets)


def _authorization(parts: SplitResult) -> str:
    if parts.username is None:
        return ""
    login = unquote_to_bytes(f"{parts.username}:{parts.password or ''}")
    return f"Authorization: Basic {b64encode(login).decode()}\r\n"
