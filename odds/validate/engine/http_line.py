"""One kept-alive HTTP connection, with a deadline on each whole reply and a cap on its size."""

import io
import socket
import time
from http.client import HTTPConnection, HTTPResponse, HTTPSConnection
from ssl import SSLError
from typing import Any

from odds.validate.engine.address import Address
from odds.validate.engine.transport import MAX_REPLY_BYTES

_QUICK_ACK = getattr(socket, "TCP_QUICKACK", None)


class TooBigError(Exception):
    """The reply is over the cap."""


class _TimedSocket(io.RawIOBase):
    """What a reply is read from. A socket times out one read, so a reply that drips never would."""

    def __init__(self, peer: socket.socket, deadline: float) -> None:
        self._peer, self._deadline = peer, deadline
        self._file = peer.makefile("rb", buffering=0)  # This keeps the socket open for the reply.
        self.has_heard = False

    def makefile(self, mode: str) -> io.BufferedReader:
        return io.BufferedReader(self)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self.has_heard and _QUICK_ACK:
            # A server that writes its headers apart waits for their ACK, which is 40 ms in coming.
            self._peer.setsockopt(socket.IPPROTO_TCP, _QUICK_ACK, 1)
        if (left := self._deadline - time.monotonic()) <= 0:
            raise TimeoutError
        self._peer.settimeout(left)
        count = self._file.readinto(buffer) or 0
        self.has_heard = self.has_heard or count > 0
        return count

    def close(self) -> None:
        self._file.close()
        super().close()


class HttpLine:
    """Posts to one address, and opens the connection again whenever the server has closed it."""

    def __init__(self, address: Address, timeout: float) -> None:
        self.address, self.timeout = address, timeout
        host, port, tls = address.host, address.port, address.tls
        self._connection = (
            HTTPSConnection(host, port, timeout=timeout, context=tls)
            if tls
            else HTTPConnection(host, port, timeout)
        )
        self._connection.response_class = self._response  # type: ignore[assignment]
        self._deadline = 0.0
        self._source: _TimedSocket | None = None

    def post(self, body: bytes) -> tuple[int, bytes]:
        """The status and the body of the reply."""
        self._deadline, self._source = time.monotonic() + self.timeout, None
        was_open = self._connection.sock is not None
        try:
            return self._exchange(body)
        except (ConnectionError, SSLError):
            # A server may drop a kept connection unannounced, but not in mid-reply.
            if not was_open or (self._source and self._source.has_heard):
                raise
        self.close()
        return self._exchange(body)

    def close(self) -> None:
        self._connection.close()

    def _response(self, peer: socket.socket, method: str) -> HTTPResponse:
        self._source = _TimedSocket(peer, self._deadline)
        return HTTPResponse(self._source, method=method)  # type: ignore[arg-type]

    def _exchange(self, body: bytes) -> tuple[int, bytes]:
        self._connection.request("POST", self.address.target, body, self.address.headers)
        with self._connection.getresponse() as reply:
            data = b"" if (reply.length or 0) > MAX_REPLY_BYTES else reply.read(MAX_REPLY_BYTES + 1)
            if max(len(data), reply.length or 0) > MAX_REPLY_BYTES:
                raise TooBigError
            if reply.length:  # It ended before the length that it gave.
                raise ConnectionResetError
            return reply.status, data
