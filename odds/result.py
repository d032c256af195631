"""What every result can do. A result is data, and `views/` draws it."""

from typing import Any

from odds.numbers import DEFAULT_DIGITS


class Result:
    """Shows itself in a terminal, in a notebook and in every format, loading its view to do so.

    A dataclass that derives from this passes `repr=False`, to keep the `__repr__` below.
    """

    def to_dict(self) -> dict[str, Any]:
        """The JSON document, as plain lists and dictionaries."""
        from odds import views

        return views.document(self)

    def render(self, format: str = "table", *, digits: int = DEFAULT_DIGITS) -> str:
        """The text that the command prints for `--format`."""
        from odds import views

        return "".join(views.text_parts(self, format, digits))

    def to_frame(self) -> Any:
        """The rows of `--format tidy` as a pandas data frame, with floats for fractions."""
        from odds import views

        return views.frame(self)

    def __str__(self) -> str:
        return self.render().rstrip("\n")

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        from odds import views

        return views.html(self)
