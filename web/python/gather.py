"""Fill web/.build with the wheels that the page runs, and the data that it opens on."""

import os
import re
import shutil
import subprocess
import tomllib
import venv
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
OUT = HERE.parent / ".build"

# The package's other dependencies serve its command line and its closed forms.
NEEDED = ("chardet", "openpyxl", "tabulate")


def requirements() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return [each for each in project["dependencies"] if re.split(r"\W", each)[0] in NEEDED]


def gather(scratch: Path) -> None:
    venv.create(scratch / "venv", with_pip=True)
    python = scratch / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
    wheels, site = scratch / "wheels", scratch / "site"
    pip = [str(python), "-m", "pip", "-q", "--disable-pip-version-check"]
    subprocess.run([*pip, "wheel", f"-w{wheels}", "--no-deps", ROOT], check=True)
    pure_python = ["--platform", "any", "--only-binary", ":all:"]
    subprocess.run([*pip, "download", f"-d{wheels}", *pure_python, *requirements()], check=True)

    shutil.rmtree(OUT, ignore_errors=True)
    OUT.mkdir()
    for wheel in wheels.iterdir():
        # Some hosts refuse to serve a file with an ending that they do not know.
        shutil.copy(wheel, OUT / f"{wheel.name.partition('-')[0]}.zip")
        with ZipFile(wheel) as archive:
            archive.extractall(site)

    with open(OUT / "built.json", "w") as out:
        environment = os.environ | {"PYTHONPATH": str(site)}
        subprocess.run(
            [python, "-B", "-m", "bridge.built"], stdout=out, cwd=HERE, env=environment, check=True
        )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        gather(Path(folder))
