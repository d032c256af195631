"""The release number, and the version of the file formats."""

from odds.errors import OddsError, quoted

VERSION = "2.0.0"
SCHEMA_VERSION = 1


def check_schema_version(version: object, file: str) -> None:
    """Refuse a file from a later format. One that gives no version is of the first."""
    if version is not None and str(version) != str(SCHEMA_VERSION):
        raise OddsError(
            f"{file} has schema_version {quoted(version)}, but this release reads "
            f"{SCHEMA_VERSION}. Upgrade baccarat-odds, or correct the number."
        )
