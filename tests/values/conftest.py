import re

import pytest

from hayami.expressions import cell_value


@pytest.fixture
def read():
    """The fields of the value of the cell in ⟨⟩, or of all the text."""

    def read(marked, type=None, published=None):
        before, cell, after = re.split("[⟨⟩]", marked) if "⟨" in marked else ("", marked, "")
        value = cell_value(before + cell + after, len(before), len(before + cell), published, type)
        return value.model_dump(exclude_none=True) if value else {}

    return read


def pytest_generate_tests(metafunc):
    """A test's docstring may list its cases, as lines of `text = expected`. A dash stands for nothing."""
    if "expected" in metafunc.fixturenames and metafunc.function.__doc__:
        pairs = [line.strip().split(" = ") for line in metafunc.function.__doc__.strip().splitlines()]
        metafunc.parametrize(("text", "expected"), [(text, "" if it == "-" else it) for text, it in pairs])
