import doctest

import pytest

from descent_lab.lessons import LESSONS
from descent_lab.settings import TABLE
from harness.servers import ROOT


def test_the_python_examples_print_what_they_say():
    page = str(ROOT / "docs/python.md")
    failed, attempted = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize(("page", "names"), [("links", TABLE), ("teaching", LESSONS)])
def test_every_setting_and_lesson_is_documented(page, names):
    text = (ROOT / f"docs/{page}.md").read_text(encoding="utf-8")
    assert [name for name in names if f"`{name}`" not in text] == []
