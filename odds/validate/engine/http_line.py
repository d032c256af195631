"""One kept-alive HTTP connection, with a deadline for each reply and a cap on its size.

`http.client` can time out only a single read, so a reply that drips would never end. It also
takes longer over the headers than most engines take over a coup.
"""

import re
import socket
import ssl
import time
from contextlib import suppress

from odds.validate.engine.address import Address
from odds.validate.engine.transport import MAX_REPLY_BYTES

_MAX_HEAD_BYTES = 1 << 16
_STATUS = re.compile(rb"http/1\.([01]) (\d{3})\b")
_FRAMING = re.compile(rb"\n(content-length|transfer-encoding|connection):[ \t]*([^\r\n]*)")
_HEAD_END = re.compile(rb"\n\r?\n")
_LINE_END = re.compile(rb"\n")
_QUICK_ACK = getattr(socket, "TCP_QUICKACK", None)


class NotHttpError(Exception):
    """What came back is not an HTTP reply."""


class TooBigError(Exception):
    """The reply is over the cap."""


class HttpLine:
    """Posts to one address, and opens the connection again whenever the server has closed it."""

    def __init__(self, address: Address, timeout: float) -> None:
        self.address, self.timeout = address, timeout
        self.socket: socket.socket | None = None
        self.unread = b""
        self.deadline = 0.0
        self.heard = False

    def post(self, body: bytes) -> tuple[int, bytes]:
        """The status and the body of the reply."""
        message = b"%bContent-Length: %d\r\n\r\n%b" % (self.address.head, len(body), body)
        self.deadline = time.monotonic() + self.timeout
        if self.socket:
            try:
                return self._exchange(self.socket, message)
            except (ConnectionError, ssl.SSLError):
                # A server may drop a kept connection unannounced, but not in mid-reply.
                if self.heard:
                    raise
                self.close()
        return self._exchange(self._connect(), message)

    def close(self) -> None:
        if self.socket:
            self.socket.close()
        self.socket = None

    def _connect(self) -> socket.socket:
        host = self.address.host
        self.socket = socket.create_connection((host, self.address.port), self._time_left())
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if self.address.tls:
            self.socket.settimeout(self._time_left())
            self.socket = self.address.tls.wrap_socket(self.socket, server_hostname=host)
        return self.socket

    def _time_left(self) -> float:
        left = self.deadline - time.monotonic()
        if left <= 0:
            raise TimeoutError
        return left

    def _exchange(self, peer: socket.socket, message: bytes) -> tuple[int, bytes]:
        self.unread, self.heard = b"", False
        peer.settimeout(self._time_left())
        peer.sendall(message)
        status = 100
        while status < 200:
            head = self._take_until(peer, _HEAD_END).lower()
            status, by_default = _status(head)
        headers = dict(_FRAMING.findall(head))
        body = b"" if status in (204, 304) else self._body(peer, headers)
        if b"close" in headers.get(b"connection", by_default) or self.unread:
            self.close()
        return status, body

    def _body(self, peer: socket.socket, headers: dict[bytes, bytes]) -> bytes:
        if b"chunked" in headers.get(b"transfer-encoding", b""):
            return self._chunks(peer)
        if b"content-length" in headers:
            return self._take(peer, _size(headers[b"content-length"], 10, MAX_REPLY_BYTES))
        with suppress(ConnectionError):
            self._take(peer, MAX_REPLY_BYTES + 1)
            raise TooBigError
        self.close()
        return self.unread

    def _chunks(self, peer: socket.socket) -> bytes:
        body = bytearray()
        while size := _size(
            self._take_until(peer, _LINE_END).partition(b";")[0], 16, MAX_REPLY_BYTES - len(body)
        ):
            body += self._take(peer, size)
            self._take_until(peer, _LINE_END)
        while self._take_until(peer, _LINE_END).strip():  # trailers
            pass
        return bytes(body)

    def _take_until(self, peer: socket.socket, end: re.Pattern[bytes]) -> bytes:
        while not (found := end.search(self.unread)):
            if len(self.unread) > _MAX_HEAD_BYTES:
                raise NotHttpError
            self._receive(peer)
        return self._take(peer, found.end())

    def _take(self, peer: socket.socket, size: int) -> bytes:
        while len(self.unread) < size:
            self._receive(peer)
        taken, self.unread = self.unread[:size], self.unread[size:]
        return taken

    def _receive(self, peer: socket.socket) -> None:
        if self.heard and _QUICK_ACK:
            # A server that writes its headers apart waits for their ACK, which is 40 ms in coming.
            peer.setsockopt(socket.IPPROTO_TCP, _QUICK_ACK, 1)
        peer.settimeout(self._time_left())
        data = peer.recv(1 << 16)
        if not data:
            raise ConnectionResetError
        self.unread += data
        self.heard = True


def _status(head: bytes) -> tuple[int, bytes]:
    """The status, and what this version of HTTP does with a connection unless it says otherwise."""
    start = _STATUS.match(head.lstrip())
    if not start:
        raise NotHttpError
    return int(start[2]), b"close" if start[1] == b"0" else b"keep-alive"


def _size(text: bytes, base: int, most: int) -> int:
    try:
        size = int(text, base)
    except ValueError:
        raise NotHttpError from None
    if size < 0:
        raise NotHttpError
    if size > most:
        raise TooBigError
    return size
