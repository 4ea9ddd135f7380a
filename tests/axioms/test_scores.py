import gzip
import logging

import pytest

from axiomscore import AxiomScoreError
from axiomscore.axioms.names import Names
from axiomscore.axioms.scores import read_scores
from axiomscore.axioms.terms import THING
from axiomscore.axioms.vocabulary import Signature, Vocabulary

EX = "http://example.org/"
CLASSES = Vocabulary([THING, EX + "A", EX + "B"], {EX + "B": "salt and pepper (mix)"})
NAMES = Names(Signature(CLASSES, prefixes={"": EX}))
SUB, DIS = "SubClassOf(:A :B)", "DisjointClasses(:A :B)"


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "scores.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return [(row.axiom.render(NAMES.shorten), row.score) for row in read_scores(path, NAMES)]

    return read


@pytest.mark.parametrize(
    "content",
    [
        f"axiom,score\n{SUB},-0.5\n{DIS},1",
        f"\ufeffAxiom , Label \r\n{SUB},-.5\r\n\r\n,\r\n{DIS}, 1.0\r\n",
        f'Scores, March;;\r;;\r;"AXIOM";score\r;{SUB};−0,5\r;{DIS};100 %\r',
        f'score\taxiom\tlabel\n-5E-1\t"{SUB}"\tno\n1\tA DisjointWith B\tyes\n',
        f'axiom,score\n{SUB},"-0,5"\naxiom,score\n# checked\n{DIS},1,,\n',
        f"type,left,right,score\nSubClassOf,{EX}A,<{EX}B>,-0.5\n"
        "disjointWith,A,'salt and pepper (mix)',1\n",
        f'[{{"axiom": "{SUB}", "ari": -0.5, "possibility": 0.5}},\n'
        f'{{"axiom": "{DIS}", "ari": 0, "possibility": 1}},\n'
        '{"axiom": "SubClassOf(:B :A)", "ari": 0, "referenceCardinality": 0}]',
        f'{{"{SUB}": [{{"possibility": 0.5, "necessity": 0}}], "{DIS}": [{{"possibility": 1}}]}}',
        f"axiom\trefc\tposs\tnec\n{SUB}\t9\t0.5\t0\n{DIS}\t9\t1\t0\n",
        gzip.compress(f"axiom,score\n{SUB},-0.5\n{DIS},1".encode(), mtime=0),
    ],
    ids=range(10),
)
def test_files_as_people_save_them(read, content):
    assert read(content) == [(SUB, -0.5), (DIS, 1.0)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"title\naxiom,score\n\n{SUB},\n", ":4: the score is empty"),
        (f"axiom,score\n{SUB}\n", ":2: the score is empty"),
        (f"axiom,score\n{SUB},nan\n", ":2: the score 'nan' is not a number"),
        (f"axiom,score\n{DIS},-0.1\n", ":2: the score -0.1 is outside 0..1"),
        (f"axiom,score\n{SUB},0,5\n", ":2: 3 cells under 2 columns"),
        (f"axiom,score,\n{SUB},0,5\n", ":2: 3 cells under 2 columns"),
        (f'axiom,score,note\n{SUB},1,"open\n{DIS},1,\n', ":2: not valid CSV"),
        ("axiom,score\nA SubClassOf C,1\n", ":2: unknown class C"),
        (f"axiom,score,score\n{SUB},0,1\n", ":1: two columns are called score"),
        (f"axiom,weight\n{SUB},1\n", "no column is called score"),
        (f"{SUB},1\n", "found no header"),
        ("axiom,score\n", "no scored axioms"),
        (
            f'[\n{{"axiom": "{SUB}", "score": 1}},\n{{"axiom": "{DIS}", "score": null}}]',
            ":3: the score is empty",
        ),
        ('[{"axiom":\n}]', ":2: not valid JSON"),
        ("axiom,score\nCafé SubClassOf A,1".encode("cp1252"), ":2: not UTF-8"),
        ("axiom\tscore\n".encode("utf-16"), "not UTF-8"),
        (b"PK\x03\x04", "save it as CSV"),
    ],
)
def test_errors_name_line_and_cause(read, content, message):
    with pytest.raises(AxiomScoreError, match=f"scores.csv.*{message}"):
        read(content)


def test_repeats_are_averaged_and_reported(read, caplog):
    caplog.set_level(logging.INFO)
    rows = read(f"axiom,score\nB DisjointWith A,1\n{SUB},1\nB SubClassOf A,0\n{DIS},0.5\n")
    assert rows == [("DisjointClasses(:B :A)", 0.75), (SUB, 1), ("SubClassOf(:B :A)", 0)]
    assert "merged 1 rows" in caplog.text
    assert "by up to 0.5 (lines 2, 5)" in caplog.text


@pytest.mark.parametrize(
    ("file", "count"),
    [
        ("paper/subclassof.csv", 722 - 19),
        ("paper/disjoint.csv", 3868 - 43),
        ("scored/rdfminer-722.json.gz", 722),
        ("scored/rdfminer-v1.0-results.json", 20),
    ],
)
def test_published_scores(data, file, count):
    assert len(read_scores(data / file, NAMES)) == count
