"""Any layout, template or amount gives a result or a short error."""

import tomllib
from itertools import chain

from hypothesis import example, given, settings
from hypothesis import strategies as st

import odds
from odds.logs import roles as log_roles
from odds.logs.money import read_money
from odds.sheets.template import Template
from odds.sheets.toml import toml_value
from odds.validate.figures import roles as figure_roles
from tests.published import DATA
from tests.refusals import or_a_short_error

STORED = sorted((DATA / "layouts").glob("*.toml"))
TERMS = (log_roles.TERMS, figure_roles.TERMS)
ROLES = sorted(chain(["label", "unknown"], *(terms.roles for terms in TERMS)))
KEYS = sorted(
    {"role", "sheet", "heading_row", "heading_rows", "records", "line"}.union(
        *(chain(terms.columns, terms.table) for terms in TERMS)
    )
)
VALUES = (
    st.sampled_from([*ROLES, "net", "tie", "all", "1", "far", "{player}", "{bet} {value}", ""])
    | st.integers(-1, 9)
    | st.booleans()
    | st.dictionaries(st.sampled_from(["", "0", "K"]), st.sampled_from(["tie", "K", ""]))
)


@settings(max_examples=150)
@given(st.sampled_from(STORED), st.data())
def test_a_layout_with_any_keys_changed(path, data):
    layout = tomllib.loads(path.read_text("utf-8"))
    table = data.draw(st.sampled_from(layout.get("table", [layout])))
    columns = table.get("columns", {})
    for _ in range(data.draw(st.integers(1, 3))):
        name = data.draw(st.sampled_from([None, *columns]))
        if name and data.draw(st.booleans()):
            columns[name] = {"role": data.draw(st.sampled_from(ROLES))}
            continue
        if name and isinstance(columns[name], str):
            columns[name] = {"role": columns[name]}
        (columns[name] if name else table)[data.draw(st.sampled_from(KEYS))] = data.draw(VALUES)
    text = "\n".join(f"{key} = {toml_value(value)}" for key, value in layout.items())
    (file,) = (each for each in path.parent.glob(f"{path.stem}.*") if each != path)
    check = odds.validate_log if path.stem.startswith("log") else odds.validate_figures
    with or_a_short_error(longest=1200):  # An unknown role is answered with all of them.
        assert check(file, layout=odds.Layout.from_toml(text)).verdict


@given(st.text("{}ab :"), st.text("{}ab :"))
@example("{a}: {b}", "a: b")
def test_any_template_cuts_any_text_or_is_refused(text, line):
    with or_a_short_error():
        template = Template(text)
        assert len(template.cut(line) or template.names) == len(template.names)


@given(st.text("0123456789.,' e-+()$€USDu") | st.text(), st.sampled_from(["", ".", ",", ",."]))
@example("(US$ 1.234,50)", ",")
def test_any_amount_is_read_or_refused(text, marks):
    with or_a_short_error():
        assert abs(read_money(text, marks) or 0) < 10**24
