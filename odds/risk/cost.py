"""What a sum of coups will take, known before it starts, and the limits on that."""

from typing import NamedTuple

from odds.errors import OddsError

MAX_SECONDS = 120
MAX_MEGABYTES = 1000


class Cost(NamedTuple):
    """An estimate for one ordinary core. It is the same on every machine, and so is a refusal."""

    seconds: float
    megabytes: float

    @property
    def allowed(self) -> bool:
        """Whether it is within both limits."""
        return self.seconds <= MAX_SECONDS and self.megabytes <= MAX_MEGABYTES

    def require(self, job: str, remedy: str) -> None:
        """Refuse `job` unless it is within both limits."""
        if not self.allowed:
            raise OddsError(
                "{} would take {} seconds and {} MB, and the limits are {} seconds and {:,} MB. {}",
                job,
                _roughly(self.seconds),
                _roughly(self.megabytes),
                MAX_SECONDS,
                MAX_MEGABYTES,
                remedy,
            )


def _roughly(amount: float) -> str:
    return "over a billion" if amount > 1e9 else f"about {max(float(f'{amount:.3g}'), 1):,.0f}"
