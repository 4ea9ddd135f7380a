"""Whatever could change a result is read, or is named with its count."""

import json
import lzma
from itertools import permutations

import pytest
from xopen import xopen

import axiomscore
from axiomscore import AxiomScoreError, audit, read_evidence, read_ontology
from axiomscore.axioms.namespaces import OBO, OWL, RDF, SKOS
from axiomscore.ontology.catalog import file_name
from support import EXAMPLE, HEADER, needs_jar

T = "http://example.org/t#"
PREFIXES = HEADER.partition("<http://example.org/t> a")[0]
CAT, DOG = (f"<{T}rex> <{RDF}type> <{T}{name}> .\n" for name in ("Cat", "Dog"))
PAIRS = "".join(f":a{n} a :Cat ; :chases :b{n} ; :age {n} . :b{n} a :Dog .\n" for n in range(40))


@pytest.fixture
def pets(turtle):
    return turtle(":Cat a owl:Class ; owl:disjointWith :Dog . :Dog a owl:Class .")


@pytest.fixture
def save(tmp_path):
    def write(name, text):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


@pytest.mark.parametrize("inference", [True, False])
def test_undeclared_predicates_are_properties(pets, save, brief, inference, tmp_path):
    data = save("data.ttl", PREFIXES + PAIRS)
    read_evidence(pets, data, inference=inference).save(tmp_path / "saved")
    for source in (data, tmp_path / "saved"):
        found = brief(axiomscore.suggest(pets, data=source, inference=inference))
        assert {"ObjectPropertyDomain(chases Cat)", "ObjectPropertyRange(chases Dog)"} <= set(found)
        [row] = axiomscore.assess(pets, "Cat SubClassOf age some integer[< 10]", data=source)
        assert (row.support, row.confirmations) == (40, 10)


def test_undeclared_predicates_reach_decisions_and_models(pets, save, cli, tmp_path, brief):
    data, decisions = save("data.ttl", PREFIXES + PAIRS), tmp_path / "d.tsv"
    accept = ("--decisions", decisions, "--accept", "chases Domain Cat")
    assert cli("decide", pets, "--data", data, *accept).status == 0
    left = brief(axiomscore.suggest(pets, data=data, decisions=decisions))
    assert "ObjectPropertyDomain(chases Cat)" not in left and left
    model = axiomscore.train(pets, data=data)
    assert not model.outdated_by(read_ontology(pets))
    other = save("other.ttl", PREFIXES + ":x a :Dog ; :barks :y ; :chases :y . :y a :Cat .")
    read_evidence(pets, other).save(tmp_path / "saved")
    for source in (other, tmp_path / "saved"):
        assert axiomscore.score(model, ["chases Range Cat"], data=source).score[0] == 1


def test_a_data_files_imports_are_followed(pets, save, cli):
    imports = "<urn:all> a owl:Ontology ; owl:imports <urn:part>, <http://example.org/t> ."
    data = save("data/all.ttl", PREFIXES + imports + CAT)
    run = cli("audit", pets, "--data", data, "--fail-on", "unchecked")
    assert run.status == 1 and "No findings" not in run.err
    assert run.err.endswith("Not checked: the data's import <urn:part>.\n")
    save("data/p.ttl", PREFIXES + "<urn:part> a owl:Ontology ; owl:imports <urn:all> ." + DOG)
    assert len(found := audit(pets, data=data)) == 1 and not found.left_out


def test_axioms_in_data_are_counted_unless_the_ontology_has_them(turtle, save):
    kb = turtle(":Cat owl:disjointWith :Dog . :age a owl:DatatypeProperty ; rdfs:domain :Cat .")
    said = ":Dog owl:disjointWith :Cat . :age rdfs:domain :Cat . :Cat rdfs:subClassOf :Dog ."
    data = save("d.ttl", f"{PREFIXES}{CAT}{said} :rex :age :old .")
    wrong_sort, axioms = audit(kb, data=data).left_out
    assert wrong_sort.startswith("1 statements") and axioms.startswith("1 class and property")
    assert not audit(EXAMPLE, data=EXAMPLE).left_out


def test_folders_and_patterns_lose_no_file(pets, save, cli, tmp_path):
    files = [save("d/a.nt", CAT), save("d/b.nt", DOG)]
    save("d/README", "Pets.")
    save("e/deep/a.nt", CAT), save("e/b", DOG)
    for data in ([tmp_path / "d"], [tmp_path / "e"], [tmp_path / "d" / "*.nt"], files):
        assert len(cli("audit", pets, "--data", *data).rows) == 1
        assert len(cli("audit", "--data", *data, pets).rows) == 1
    assert "not read: 1 (README)" in cli("audit", pets, "--data", tmp_path / "d").err
    cli("assess", pets, "--data", *files, "--save-evidence", tmp_path / "saved")
    assert len(audit(pets, data=tmp_path / "saved")) == 1
    assert "could be data or AXIOMS" in cli("assess", pets, "--data", *files).err
    axioms = save("axioms.txt", "Cat DisjointWith Dog")
    assert cli("assess", pets, "--data", *files, axioms).rows[0]["counterexamples"] == "1"


@pytest.mark.parametrize("name", ["dump.nt", "dump.ttl"])
def test_bad_lines_are_named_and_may_be_skipped(pets, save, cli, name, tmp_path):
    bad = ['<urn:a> <urn:p> "open .\n', "<urn:a> <urn:p> <urn:red\\nvan> .\n", "junk\n"]
    dump = save(name, CAT * 900 + bad[1] + CAT + bad[0] + bad[2] + DOG)
    refused = cli("audit", pets, "--data", dump)
    assert f"{name}:901: " in refused.err and "--skip-bad-lines" in refused.err
    run = cli("audit", pets, "--data", dump, "--skip-bad-lines")
    assert len(run.rows) == 1 and "3 malformed lines" in run.err and "901, 903, 904" in run.err
    read_evidence(read_ontology(pets, skip_bad_lines=True), dump).save(tmp_path / "saved")
    assert "3 malformed" in audit(pets, data=tmp_path / "saved").left_out[0]


def test_what_yields_nothing_is_not_clean(pets, turtle, save, cli):
    own = turtle(":Cat owl:disjointWith :Dog . :tom a :Cat .")
    for data in (save("none.ttl", ""), save("other.nt", CAT.replace("t#", "elsewhere#"))):
        run = cli("audit", own, "--data", data)
        assert run.status == 2 and "so the data was not checked" in run.err
    assert "no class" in cli("audit", turtle("")).err
    assert "No findings" not in cli("audit", turtle(":p a owl:TransitiveProperty .")).err
    thesaurus = turtle(f":a a <{SKOS}Concept> ; <{SKOS}broader> :b . :b a <{SKOS}Concept> .")
    with pytest.raises(AxiomScoreError, match=r"SKOS vocabulary \(2 concepts, 1 broader"):
        read_ontology(thesaurus)


def test_an_empty_base_iri_covers_any_file(turtle, cli):
    for text in (":p a owl:TransitiveProperty .", "other:A rdfs:subClassOf other:B ."):
        for command in ("audit", "suggest"):
            assert cli(command, turtle(text), "--base-iri", "").status == 0


def test_obo_graphs_say_what_obo_says(save):
    obo = """format-version: 1.4\nontology: x
        [Term]\nid: X:1\nname: a\ndef: "An a." []\nsynonym: "one" EXACT []\nis_a: X:2
        relationship: RO:1 X:3\nintersection_of: X:2\nintersection_of: RO:1 X:3
        [Term]\nid: X:2\n[Term]\nid: X:3\nis_obsolete: true
        [Typedef]\nid: RO:1\ndomain: X:2\nholds_over_chain: RO:1 RO:1"""
    texts = {
        "definition": {"val": "An a."},
        "synonyms": [{"pred": "hasExactSynonym", "val": "one"}],
    }
    graph = {
        "id": OBO + "x.owl",
        "nodes": [
            {"id": OBO + "X_1", "lbl": "a", "type": "CLASS", "meta": texts},
            {"id": "X:3", "type": "CLASS", "meta": {"deprecated": True}},
            {"id": "RO:1", "type": "PROPERTY"},
        ],
        "edges": [
            {"sub": "X:1", "pred": p, "obj": o} for p, o in [("is_a", "X:2"), ("RO:1", "X:3")]
        ],
        "logicalDefinitionAxioms": [
            {
                "definedClassId": "X:1",
                "genusIds": ["X:2"],
                "restrictions": [{"propertyId": "RO:1", "fillerId": "X:3"}],
            }
        ],
        "domainRangeAxioms": [{"predicateId": "RO:1", "domainClassIds": ["X:2"]}],
        "propertyChainAxioms": [{"predicateId": "RO:1", "chainPredicateIds": ["RO:1", "RO:1"]}],
    }
    flat = read_ontology(save("x.obo", obo))
    nested = read_ontology(save("x.json", json.dumps({"graphs": [graph]})))
    assert nested.classes == flat.classes and nested.origin.iri == flat.origin.iri
    assert set(nested.logical_axioms) == set(flat.logical_axioms)
    with pytest.raises(AxiomScoreError, match="lacks 'pred'"):
        read_ontology(save("y.json", '{"graphs": [{"edges": [{"sub": "X:1"}]}]}'))


@needs_jar
def test_obo_is_read_as_the_owl_api_reads_it(save):
    from hermit import as_functional

    bounds = 'cardinality="2"', 'cardinality="0"', 'maxCardinality="0"', 'all_only="true"'
    bounds += 'minCardinality="1", all_only="true"', 'minCardinality="1", maxCardinality="3"'
    text = """format-version: 1.4\ndata-version: releases/1\nontology: tt\n
[Term]\nid: TT:1\nname: 5" nail ! a "comment\nrelationship: lacks TT:2\nrelationship: has TT:2
is_a: TT:2 {source="a}b"} ! two {gci_relation="has", gci_filler="TT:3"}
is_a: TT:3 {gci_relation="has", gci_filler="TT:2"}
"""
    text += "".join(f"relationship: has TT:{n + 10} {{{x}}}\n" for n, x in enumerate(bounds))
    text += "\n[Typedef]\nid: lacks\nis_class_level: true\n"
    text += "\n[Typedef]\nid: has\nxref: BFO:1\nxref: RO:2\nxref: X:3\n"
    path = save("a.obo", text)
    ours, theirs = read_ontology(path), read_ontology(save("a.ofn", as_functional(path)))
    assert set(ours.logical_axioms) == set(theirs.logical_axioms)
    assert ours.classes.labels == theirs.classes.labels == {OBO + "TT_1": '5" nail'}
    assert ours.origin.known == theirs.origin.known > {OBO + "tt/releases/1/tt.owl"}


def test_an_id_need_not_be_an_xml_name(save):
    text = f"""<rdf:RDF xmlns:rdf="{RDF}" xmlns:owl="{OWL}" xml:base="http://example.org/t">
        <owl:Class rdf:ID="1.0"><owl:disjointWith><owl:Class rdf:ID="B"/></owl:disjointWith>
        </owl:Class></rdf:RDF>"""
    assert read_ontology(save("o.owl", text)).classes.iris[1:] == [T + "1.0", T + "B"]


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zst"])
def test_compression_is_read_and_written(cli, tmp_path, suffix):
    with xopen(packed := tmp_path / f"o.ttl.{suffix}", "wb") as stream:
        stream.write(EXAMPLE.read_bytes())
    out = tmp_path / f"info.json.{suffix}"
    assert cli("info", packed, "-o", out).status == 0
    with xopen(out) as stream:
        assert {"fact": "fingerprint", "value": read_ontology(EXAMPLE).fingerprint} in json.load(
            stream
        )
    assert not out.read_bytes().startswith(b"[")
    packed.write_bytes(packed.read_bytes()[:-40])
    assert "cannot decompress" in cli("info", packed).err


def test_xz_is_told_by_its_content(tmp_path):
    (tmp_path / "o").write_bytes(lzma.compress(EXAMPLE.read_bytes()))
    assert read_ontology(tmp_path / "o").fingerprint == read_ontology(EXAMPLE).fingerprint


@pytest.mark.parametrize(
    "words", ["audit -o x.xlsx", "audit --report x.pdf", "train -o x.onnx", "train -o x.axs.gz"]
)
def test_an_extension_that_would_mislead_is_refused(cli, tmp_path, words):
    command, flag, name = words.split()
    run = cli(command, EXAMPLE, flag, tmp_path / name)
    assert run.status == 2 and "cannot be written here" in run.err and not [*tmp_path.iterdir()]


def test_any_label_names_a_class_and_one_language_shows_it(turtle):
    exact = "<http://www.geneontology.org/formats/oboInOwl#hasExactSynonym>"
    path = turtle(
        f""":Van rdfs:label "delivery van"@en, "Lieferwagen"@de, "panel van" ;
        {exact} "fourgon"@fr .
        :IceCream rdfs:label "Sorvete"@pt ; {exact} "Lieferwagen" . :C_1 rdfs:label "Eis"@de .""",
        {"Van IceCream C_1": 12},
    )
    names = ["'Lieferwagen'", "'panel van'", "fourgon", "'Delivery Van'"]
    axioms = [f"{name} SubClassOf Sorvete" for name in names]
    pairs = permutations(["Van", "C_1", "IceCream"], 2)
    model = axiomscore.train(path, {f"{a} SubClassOf {b}": 1 for a, b in pairs})
    assert {row.axiom.operands for row in axiomscore.assess(path, axioms)} == {
        (T + "Van", T + "IceCream")
    }
    assert set(model.score(axioms)) == set(model.score(["Van SubClassOf IceCream"]))
    for language, shown in {
        None: ["Eis", "IceCream", "delivery van"],
        "de": ["Eis", "IceCream", "Lieferwagen"],
        "pt": ["Eis", "Sorvete", "panel van"],
    }.items():
        kb = read_ontology(path, language=language)
        assert list(map(kb.classes.label, kb.classes.iris[1:])) == shown
        assert not model.outdated_by(kb)
    with pytest.raises(AxiomScoreError, match="no label is in 'fi'; it has de"):
        read_ontology(path, language="fi")


def test_catalogs_are_read_as_protege_reads_them(turtle, save):
    root = turtle("<http://example.org/t> owl:imports <urn:lib/x>, <urn:lib/deep/y> .")
    for name, iri in {"backup": "x", "x": "x", "short/deep/y": "", "long/y": ""}.items():
        header = f"<urn:lib/{iri}> a owl:Ontology ." * bool(iri)
        save(name + ".ttl" * bool(iri), f"{PREFIXES}{header} :{name.split('/')[0]} a owl:Class .")
    save(
        "catalog-v001.xml",
        """<catalog><uri name="duplicate:urn:lib/x" uri="backup.ttl"/>
        <rewriteURI uriStartString="urn:lib/" rewritePrefix="short/"/>
        <rewriteURI uriStartString="urn:lib/deep/" rewritePrefix="long\\"/></catalog>""",
    )
    assert read_ontology(root).classes.iris[1:] == [T + "long", T + "x"]


@pytest.mark.parametrize(
    ("url", "on_windows", "elsewhere"),
    [
        ("file://server/share/a%20b.owl", r"\\server\share\a b.owl", None),
        ("file:////server/share/a.owl", r"\\server\share\a.owl", None),
        ("file:/C:/work/a.owl#x", r"C:\work\a.owl", "/C:/work/a.owl"),
        ("file://C:/work/a.owl", r"C:\work\a.owl", "/C:/work/a.owl"),
        ("file://localhost/work/a.owl", r"\work\a.owl", "/work/a.owl"),
    ],
)
def test_file_addresses_on_each_system(url, on_windows, elsewhere):
    assert (file_name(url, windows=True), file_name(url, windows=False)) == (on_windows, elsewhere)
