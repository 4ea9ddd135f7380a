"""The decisions file after other programs have had it."""

import csv
import subprocess

import pytest

from axiomscore import AxiomScoreError, decide
from axiomscore.axioms.decisions import read_decisions
from support import EXAMPLE

AXIOMS = [f"Kiwi SubClassOf {name}" for name in ("Fish", "Food", "Mammal", "Reptile")]


@pytest.mark.parametrize("delimiter", "\t,;")
def test_a_spreadsheet_may_add_move_and_sort(tmp_path, delimiter):
    decide(EXAMPLE, path := tmp_path / "d.tsv", AXIOMS[:3], "reject", "=no")
    assert "\t'=no" in path.read_text()
    before = read_decisions(path)
    title, *rows = csv.reader(path.read_text().splitlines(), delimiter="\t")
    rows = [[who, *row[::-1]] for who, row in zip(["Who", "Ann", "Bo", ""], rows, strict=True)]
    rows[2][2] = 'two\r\nlines, "quoted"'
    with path.open("w", newline="", encoding="utf-8-sig") as stream:
        csv.writer(stream, delimiter=delimiter).writerows([["", *title], rows[0], *rows[:0:-1]])
    decide(EXAMPLE, path, AXIOMS[::3], "reject", "=no")
    after = read_decisions(path)
    assert [each[:2] for each in after[:3]] == [each[:2] for each in before]
    assert [each.note for each in after] == ["=no", 'two lines, "quoted"', "=no", "=no"]
    assert [each.extra for each in after] == [(("Who", "Ann"),), (("Who", "Bo"),), (), ()]


def test_a_stray_quote_swallows_no_decision(tmp_path):
    decide(EXAMPLE, path := tmp_path / "d.tsv", AXIOMS, "reject", "why")
    path.write_text(path.read_text().replace("why", '"why', 1))
    assert len(read_decisions(path)) == 4


@pytest.mark.parametrize("style", ["merge", "diff3"])
def test_a_git_merge_keeps_both_sides(tmp_path, style):
    base, ours, theirs = (tmp_path / name for name in ("base", "ours", "theirs"))

    def merged(verdict):
        for path, axioms in ((base, AXIOMS[:1]), (ours, AXIOMS[:3]), (theirs, AXIOMS[::3])):
            path.unlink(missing_ok=True)
            decide(EXAMPLE, path, axioms, "reject")
        decide(EXAMPLE, theirs, AXIOMS[2], verdict, force=True)
        git = ["git", "merge-file", *["--diff3"] * (style == "diff3")]
        assert subprocess.run([*git, ours, base, theirs]).returncode > 0
        return read_decisions(ours)

    assert len(merged("reject")) == 4
    with pytest.raises(AxiomScoreError, match=r"ours:\d+: an earlier line .* another verdict"):
        merged("accept")
