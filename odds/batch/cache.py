"""The cache of machine code, which is rebuilt if it is damaged."""

import pickle
import zlib
from contextlib import suppress
from typing import Any

from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.serialize import dumps


class _Checksummed(CompileResultCacheImpl):  # type: ignore[misc]
    """Damage inside the machine code would load well, then crash or give wrong numbers."""

    def reduce(self, result: Any) -> tuple[int, bytes]:
        data = dumps(super().reduce(result))
        return zlib.crc32(data), data

    def rebuild(self, target_context: Any, payload: tuple[int, bytes]) -> Any:
        checksum, data = payload
        if zlib.crc32(data) != checksum:
            raise pickle.UnpicklingError("wrong checksum")
        return super().rebuild(target_context, pickle.loads(data))


class MendingCache(FunctionCache):  # type: ignore[misc]
    _impl_class = _Checksummed

    def load_overload(self, signature: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(signature, target_context)
        except Exception:  # A damaged pickle can raise anything.
            try:
                self.flush()
            except OSError:
                self.disable()
            return None

    def save_overload(self, signature: Any, data: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, data)
