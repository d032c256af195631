import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        # The worker sees every library, but this package is hidden behind one that cannot load.
        ("odds.py", "raise ModuleNotFoundError('odds')", "workers that all have odds"),
        ("dask-1.0.dist-info/METADATA", "Name: dask\nVersion: 1.0", "has dask 1.0, and this"),
    ],
)
def test_a_worker_with_other_software(tmp_path, path, text, cause):
    distributed = pytest.importorskip("distributed")
    (tmp_path / path).parent.mkdir(exist_ok=True)
    (tmp_path / path).write_text(text)
    cluster = distributed.LocalCluster(
        n_workers=0,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
    )
    with cluster, distributed.Client(cluster) as client:
        address = cluster.scheduler_address
        options = ["--no-nanny", "--no-dashboard", "--host", "127.0.0.1"]
        options += ["--dashboard-address", "127.0.0.1:0"]
        with subprocess.Popen(
            [sys.executable, "-m", "distributed.cli.dask_worker", address, *options],
            cwd=tmp_path,
            stderr=subprocess.DEVNULL,
        ) as worker:
            try:
                client.wait_for_workers(1, timeout=60)
                command = [sys.executable, "-m", "odds", "count", "--bet", "tie"]
                result = subprocess.run(
                    [*command, "--scheduler", address], capture_output=True, text=True, timeout=120
                )
            finally:
                worker.kill()
    assert result.returncode == 2 and result.stderr.count("\n") == 1, result.stderr
    assert cause in result.stderr
