"""A Dask cluster as an executor. Dask reruns the chunks of a worker that dies."""

from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager

from distributed import Client, KilledWorker
from distributed.client import ClosedClientError

from odds.errors import OddsError, quoted, require_extra
from odds.version import VERSION

CONNECT_SECONDS = 10
# ImportError comes from a worker that joins later, without the package.
LOST = (CancelledError, KilledWorker, ConnectionError, ClosedClientError, ImportError)


def _installed_version() -> str:
    require_extra("cluster", "a worker", "numpy", "numba")
    return VERSION


@contextmanager
def cluster_executor(address: str) -> Iterator[tuple[Executor, int]]:
    """The executor of the scheduler at `address`, and how many threads its workers have."""
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError):
        raise OddsError(
            f"no Dask scheduler answers at {quoted(address)}. Start one with `dask scheduler`, and "
            "give its address, like tcp://127.0.0.1:8786."
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
            versions = set(client.run(_installed_version).values())
        except Exception:  # Dask reports a worker's failure to import as a bare Exception.
            versions = set()
        if versions != {VERSION}:
            raise OddsError(
                f"the cluster needs workers that all have odds {VERSION} with its cluster extra. "
                f"Install it, and start each with `dask worker {address}`."
            )
        yield client.get_executor(pure=False), max(sum(client.nthreads().values()), 1)
