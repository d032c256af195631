import pytest

import odds


@pytest.fixture
def report(tmp_path, monkeypatch):
    """The page for these arguments, in a scratch folder. Slow plots and sums are left out."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("odds.risk.bands.MOST_COUPS_SUMMED", 0)
    monkeypatch.setattr("odds.views.plots.picture", lambda *_: b"")
    return lambda *shoe, **given: odds.write_report("page.html", *shoe, **given).read_text("utf-8")
