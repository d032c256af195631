"""Reading the report's page back."""

import html
import re
import shlex


def table(page, title, bet=None, columns=None):
    """The cells by row and column heading, and the notes, of a table in the bet's section.

    A folded table is unfolded to so many `columns`.
    """
    part = page.split(f"<small>{bet}</small>")[1] if bet else page
    grid, _, notes = part.split(f"<h4>{title}</h4>")[1].partition("</table></div>")
    heading, *rows = (
        [html.unescape(cell).strip() for cell in re.findall("<t[dh][^>]*>(.*?)</t[dh]>", row)]
        for row in re.findall("<tr>.*?</tr>", grid)
    )
    if columns:
        heading, rows = heading[:columns], [r[n : n + columns] for r in rows for n in (0, columns)]
    cells = {row[0]: dict(zip(heading[1:], row[1:], strict=True)) for row in rows}
    return cells, notes.partition("</div>")[0]


def numbers(text):
    return [float(found.replace(",", "")) for found in re.findall(r"-?\d[\d,]*(?:\.\d+)?", text)]


def command(page):
    """The arguments of the command that the page says reproduces it."""
    return shlex.split(html.unescape(re.search("<pre>(.*)</pre>", page)[1]))[1:]
