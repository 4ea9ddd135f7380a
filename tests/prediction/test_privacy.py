"""What a model shows of the individuals that it was trained on."""

import random
import zipfile
from io import BytesIO

import numpy as np
import pytest

import axiomscore
from axiomscore.axioms.namespaces import XSD
from axiomscore.axioms.terms import Literal
from axiomscore.ontology.data_ranges import membership, value_of
from axiomscore.prediction.expressions.bands import stand_ins
from axiomscore.prediction.expressions.summary import summarise
from axiomscore.prediction.privacy import Public
from evidence.oracle import World, names
from support import EXAMPLE


@pytest.fixture
def clinic(turtle):
    """The file, and the names and values in it."""
    rng, secrets = random.Random(0), ["Flu", "Gout", "rare-blood", "73519"]
    lines = [f":{p} a owl:DatatypeProperty ." for p in ("born", "pay", "blood")]
    lines += [":has a owl:ObjectProperty . :Flu a :Illness . :Gout a :Illness ."]
    lines += [":patient0 a :Mayor ."]
    for n in range(60):
        born, pay = (
            f"19{rng.randrange(40, 99)}-0{rng.randrange(1, 9)}-1{n % 9}",
            rng.randrange(20_000, 99_999),
        )
        kinds = f":{rng.choice('ABC')}, :{rng.choice('DEF')}"
        blood, illness = "rare-blood" if n % 6 else "other", rng.choice(["Flu", "Gout"])
        lines.append(f':patient{n} a {kinds} ; :born "{born}"^^<{XSD}date> ; :has :{illness} ;')
        lines.append(f':pay {pay if n > 9 else 73519} ; :blood "{blood}" .')
        secrets += [f"patient{n}", born, str(pay)]
    return turtle("\n".join(lines)), secrets


def texts(model):
    with zipfile.ZipFile(BytesIO(model.content)) as archive:
        return b"".join(map(archive.read, archive.namelist())).decode("latin-1")


def test_by_default_it_holds_no_individual_no_value_and_no_small_class(clinic):
    path, secrets = clinic
    model = axiomscore.train(path)
    assert [secret for secret in secrets if secret in texts(model)] == []
    assert model.part("expressions").arrays["sizes"].min() >= 5
    assert model.class_ids("Mayor")[0] not in model.training("SubClassOf")[0]
    asked = model.predict(
        ["{:patient0} SubClassOf A", "A SubClassOf has value :Flu"], keep_going=True
    )
    assert set(asked.errors) == {0, 1}
    assert model.score("A SubClassOf pay some xsd:integer[> 10000]")[0] > 0.8


@pytest.mark.parametrize(
    ("public", "shown"), [("Flu", ["Flu"]), ("Illness", ["Flu", "Gout"]), ("blood", ["rare-blood"])]
)
def test_only_what_is_named_as_public_is_shown(cli, clinic, tmp_path, public, shown):
    path, secrets = clinic
    assert cli("train", path, "--public", public, "-o", tmp_path / "m.axs").status == 0
    held = texts(axiomscore.load(tmp_path / "m.axs"))
    assert [secret for secret in secrets if secret in held] == shown
    assert f"values of,{public}" in cli("info", tmp_path / "m.axs").out


def test_an_unknown_public_name_is_an_error():
    for name in ("nobody", "<urn:nobody>"):
        with pytest.raises(axiomscore.AxiomScoreError, match="unknown individual"):
            axiomscore.train(EXAMPLE, public=name)


@pytest.mark.parametrize("seed", range(15))
def test_no_profile_has_fewer_than_five_private_individuals(tmp_path, seed):
    evidence = axiomscore.read_evidence(*World(seed, size=12 + 9 * seed).write(tmp_path))
    public = Public(frozenset(names("i", seed % 4)))
    profiles = summarise(evidence, public)
    assert set(profiles.landmarks) <= public.iris
    assert np.delete(profiles.sizes, list(profiles.landmarks.values())).min() >= 5
    assert profiles.sizes.sum() == len(evidence.population)


@pytest.mark.parametrize(
    ("datatype", "spell"),
    [
        ("integer", lambda n: str(n**3)),
        ("unsignedByte", str),
        ("decimal", lambda n: f"-{n}.25"),
        ("double", lambda n: f"{n}e-7"),
        ("gYear", lambda n: str(1900 + n)),
        ("gYearMonth", lambda n: f"{1900 + n}-03"),
        ("date", lambda n: f"{n + 1:04}-03-04"),
        ("dateTime", lambda n: f"2020-01-01T{n % 24:02}:{n % 60:02}:00Z"),
        ("time", lambda n: f"{n % 24:02}:{n % 60:02}:00"),
    ],
)
def test_bands_have_five_holders_and_keep_the_order_and_the_datatype(datatype, spell):
    values = [Literal(spell(n), XSD + datatype) for n in range(103)]
    kept, place = stand_ins(values, np.ones(len(values)), public=False)
    assert np.bincount(place).min() >= 5 < len(kept)
    assert all(membership(XSD + datatype)(literal) for literal, _ in kept)
    means = [value_of(literal).value for literal, _ in kept]
    assert means == sorted(set(means))
    assert stand_ins(values[:4], np.ones(4), public=False)[0] == []
