import json

from hypothesis import given, settings
from hypothesis import strategies as st

from tuxwar_pbem.reports.render.json_lines import json_file

VALUES = st.recursive(
    st.none() | st.integers(-9, 9) | st.text('a"\n{[,é', max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text('k"', max_size=2), inner, max_size=3),
    max_leaves=12,
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.dictionaries(st.text('k"\n', max_size=2), VALUES, max_size=4))
def test_it_reads_back_as_it_was(value):
    assert json.loads(json_file(value)) == value


def test_each_record_has_a_line():
    lines = json_file({"turn": 2, "units": [{"id": "IN1"}, {"id": "IN2"}], "watched": ["0101"]}).decode().splitlines()
    assert lines == [
        "{",
        ' "turn": 2,',
        ' "units": [',
        '  {"id":"IN1"},',
        '  {"id":"IN2"}',
        " ],",
        ' "watched": ["0101"]',
        "}",
    ]
