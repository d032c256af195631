import html
import os
import re
import shlex
import shutil
import subprocess

import pytest

import odds

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
HOSTILE = """name = "<script>alert(1)</script> $x^{ {{ 7 * 7 }}"
[[line]]
name = "<img src=x>"
when = "player.pair and tie"
pays = "100 to 1"
"""


def text_of(page):
    return html.unescape(" ".join(page.replace("<", " <").split()))


def test_the_page_holds_the_figures_and_its_command_reproduces_it(
    run, write, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("odds.risk.bands.MOST_COUPS_SUMMED", 10_000)
    write("mine.toml", HOSTILE)
    first = tmp_path / "first.html"
    odds.write_report(
        first,
        bets=["player", "dragon7", "mine.toml"],
        pays={"dragon7": 40},
        count=True,
        trials=2000,
    )
    page = first.read_text(encoding="utf-8")
    text = re.sub(r" <[^>]*>", "", text_of(page))
    for figure in (
        "112633011329024",
        "7.6113%",
        "1 in 44.38",
        "1.3650%",
        "not a certification",
        "This count beats",
    ):
        assert figure in text
    # A tie with a pair: Player pushes, Dragon 7 loses, and the pair bet wins 100.
    assert "at most 99 units" in text and "card by card" in text
    assert "<script" not in page and "<img src=x" not in page and "{{ 7 * 7 }}" in page
    assert not re.search(r"""(src|href)=["'](?!data:|#)""", page)
    command = shlex.split(html.unescape(re.search("<pre>(.*)</pre>", page)[1]))
    assert run(*command[1:]).exit_code == 0
    assert (tmp_path / "report.html").read_bytes() == first.read_bytes()


def test_a_refusal_keeps_the_old_file(run, write):
    out = write("old.html", "kept")
    assert run("report", "--out", out, "--decks", "inf", "--count").exit_code == 2
    assert out.read_text() == "kept"
    assert run("report", "--out", write("mine.toml", HOSTILE)).exit_code == 2


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")
def test_in_a_browser_every_plot_loads_and_nothing_overflows_a_phone(write, tmp_path, monkeypatch):
    monkeypatch.setattr("odds.risk.bands.MOST_COUPS_SUMMED", 1000)
    page = odds.write_report(
        tmp_path / "report.html", odds.Shoe.from_decks("inf"), bets=["tiger", "tie"]
    )
    # A headless window has a least width, so the page goes in a frame as wide as a phone.
    frame = write(
        "frame.html",
        f"""<iframe width="360" srcdoc="{html.escape(page.read_text(encoding="utf-8"))}" onload="
        const page = this.contentDocument, root = page.documentElement;
        const plots = [...page.images].filter(image => image.naturalWidth).length;
        const overflow = root.scrollWidth - root.clientWidth;
        document.body.textContent = `plots ${{plots}}, overflow ${{overflow}}`;
        "></iframe>""",
    )
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
    flags += ["--disable-background-networking", "--disable-component-update"]
    flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [
        CHROMIUM,
        *flags,
        f"--user-data-dir={tmp_path / 'profile'}",
        "--dump-dom",
        frame.as_uri(),
    ]
    shown = subprocess.run(command, capture_output=True, text=True, timeout=120).stdout
    assert "plots 4, overflow 0" in shown
