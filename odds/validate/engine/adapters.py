"""`odds.adapter`: a small program that speaks the engine protocol, to start from."""

from pathlib import Path

from odds.errors import OddsError, did_you_mean, quoted

TEMPLATES = {
    "python": "adapter.py",
    "javascript": "adapter.js",
    "java": "Adapter.java",
    "rust": "adapter.rs",
}


def adapter(language: str) -> str:
    """The source of an adapter that passes `validate_engine`. Replace its `deal` with your own.

    Args:
        language: python, javascript, java or rust.

    >>> print(odds.adapter("java").splitlines()[0])
    // Save as Adapter.java, then run: odds validate engine -- java Adapter.java
    """
    name = language.lower() if isinstance(language, str) else ""
    if name not in TEMPLATES:
        known = f"Use one of {', '.join(TEMPLATES)}; each is short enough to translate."
        raise OddsError(
            f"there is no adapter for {quoted(language)}. {did_you_mean(name, TEMPLATES, known)}"
        )
    return (Path(__file__).with_name("templates") / TEMPLATES[name]).read_text("utf-8")
