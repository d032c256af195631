"""A Dask cluster as an executor. Dask reruns the chunks of a worker that dies."""

import warnings
from collections.abc import Iterator, Mapping
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager, suppress
from typing import Any

from distributed import Client, KilledWorker
from distributed.client import ClosedClientError
from distributed.versions import VersionMismatchWarning

from odds.errors import OddsError, quoted, require_extra
from odds.version import VERSION

CONNECT_SECONDS = 10
# ImportError comes from a worker that joins later, without the package.
LOST = (CancelledError, KilledWorker, ConnectionError, ClosedClientError, ImportError)


def _installed_version() -> str:
    require_extra("cluster", "a worker", "numpy", "numba")
    return VERSION


def _refuse_mixed_versions(client: Client) -> None:
    """Dask itself only warns, and then a task that one side cannot unpickle waits for ever."""
    found = client.get_versions()
    ours = _releases(found["client"])
    others = {"the scheduler": found["scheduler"]}
    others |= {f"the worker at {address}": each for address, each in found["workers"].items()}
    for who, versions in others.items():
        for package, release in _releases(versions).items():
            if release != ours[package]:
                raise OddsError(
                    f"{who} has {package} {release}, and this machine has {ours[package]}. "
                    "Install the same version on every machine of the cluster."
                )


def _releases(versions: Mapping[str, Any]) -> dict[str, str]:
    """The versions that must agree. Python's patch release does not matter."""
    packages = versions["packages"]
    python = ".".join(packages["python"].split(".")[:2])
    return {"Python": python, "dask": packages["dask"], "distributed": packages["distributed"]}


@contextmanager
def cluster_executor(address: str) -> Iterator[tuple[Executor, int]]:
    """The executor of the scheduler at `address`, and how many threads its workers have."""
    try:
        with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
            client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError):
        raise OddsError(
            f"no Dask scheduler answers at {quoted(address)}. Start one with `dask scheduler`, and "
            "give its address, like tcp://127.0.0.1:8786."
        ) from None
    with client:
        _refuse_mixed_versions(client)  # The scheduler's, before it is asked for anything else.
        with suppress(TimeoutError):
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        _refuse_mixed_versions(client)
        try:
            versions = set(client.run(_installed_version).values())
        except Exception:  # Dask reports a worker's failure to import as a bare Exception.
            versions = set()
        if versions != {VERSION}:
            raise OddsError(
                f"the cluster needs workers that all have odds {VERSION} with its cluster extra. "
                f"Install it, and start each with `dask worker {address}`."
            )
        yield client.get_executor(pure=False), max(sum(client.nthreads().values()), 1)
