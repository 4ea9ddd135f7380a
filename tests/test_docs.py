"""The manual's examples print what it shows, and its links lead somewhere."""

import re
import shutil

import pytest

from manual import BLOCK, examples, missing, printed
from support import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("models/*.md"), *ROOT.glob("docs/**/*.md")])


def name(page):
    return str(page.relative_to(ROOT))


@pytest.mark.parametrize("page", [p for p in PAGES if BLOCK.search(p.read_text())], ids=name)
def test_examples_print_what_is_shown(page, tmp_path, request):
    shutil.copytree(ROOT / "models", tmp_path / "models")
    if "pizza.owl" in page.read_text():
        shutil.copy(request.getfixturevalue("data") / "hierarchies/pizza.owl", tmp_path)
    for command, shown in examples(page.read_text()):
        lines = printed(command, tmp_path)
        assert not missing(shown, lines), "\n".join([command[-1], *lines])


def test_a_wrong_figure_word_or_order_is_noticed():
    lines = ["a  0.50  first", "b  0.90  second"]
    assert not missing("a 0.52 fi…\n…\nb 0.90 second", lines)
    for shown in ("a 0.70 first", "a 0.50 last", "b 0.90 second\na 0.50 first"):
        assert missing(shown, lines)


def test_links_resolve():
    def anchors(path):
        titles = re.findall(r"(?m)^#+ (.*)", path.read_text())
        return {re.sub(r"[^\w -]", "", x.lower()).replace(" ", "-") for x in titles}

    broken = [
        (name(page), file, anchor)
        for page in PAGES
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text())
        if not (target := page.parent / (file or page.name)).exists()
        or (anchor and anchor not in anchors(target))
    ]
    assert not broken
