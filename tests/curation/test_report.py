import shutil

import pytest

from axiomscore import audit
from support import EXAMPLE

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=OFFLINE)
        yield browser
        browser.close()


@pytest.fixture
def report(browser, cli, tmp_path):
    page, trouble, path = browser.new_page(), [], tmp_path / "report.html"
    page.on("pageerror", trouble.append)
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda request: request.url == path.as_uri() or trouble.append(request.url))

    def show(*command):
        run = cli(*command, "--report", path)
        page.goto(path.as_uri())
        return page, run

    yield show
    page.close()
    assert not trouble


def column(page, number):
    return page.locator(
        f".findings tbody tr:visible td:nth-child({number}){' .statement' * (number == 2)}"
    ).all_inner_texts()


def test_findings_can_be_searched_sorted_and_found_from_the_map(report):
    page, run = report("suggest", EXAMPLE)
    assert len(column(page, 1)) == len(run.rows)
    assert not page.locator(".bars").count()  # every score is 1, which makes no chart

    for descending in (False, True):
        page.get_by_role("button", name="Support").click()
        cells = column(page, 7)
        supports = sorted((int(cell) for cell in cells if cell), reverse=descending)
        assert cells == [*map(str, supports), *[""] * cells.count("")]

    page.fill("#search", "OTTER carnivore")
    assert column(page, 2) == ["otter SubClassOf carnivore"]
    page.fill("#search", "")
    page.select_option("#type", "ObjectPropertyDomain")
    assert column(page, 2) == ["eats Domain animal"]
    page.locator(".map button", has_text="≡").first.click()
    assert column(page, 2) == ["bird of prey EquivalentTo raptor"]


def test_labels_stay_text_and_the_page_is_written_when_the_check_fails(report, turtle):
    label = "</script><img src=x onerror=alert(1)>{{ 7 }}'"
    ontology = turtle(f':A owl:disjointWith :B ; rdfs:label "{label}" .', {"A B": 1})
    page, run = report("audit", ontology, "--fail-on", "any")
    assert run.status == 1
    assert column(page, 2) == [f"{label} DisjointWith B"]
    assert not page.locator("img").count()
    page.get_by_text("Individuals, by").click()
    assert "i0 — likeliest wrong: i0 Type" in page.inner_text("details li")


def test_a_page_without_findings_says_so(report, turtle):
    page, _ = report("audit", turtle(":A rdfs:subClassOf :B ."))
    assert "No findings." in page.inner_text("body")


MIXED = """:Vehicle a owl:Class ; rdfs:label "vehicle" ; rdfs:comment "It carries <b>loads</b>." .
:Van a owl:Class ; rdfs:label "van" ; rdfs:subClassOf :Vehicle .
:Cab a owl:Class ; rdfs:label "cab" ; rdfs:subClassOf :Van, :Vehicle .
<javascript:alert(1)> a owl:Class ; rdfs:label "\\"bus\\"" ; rdfs:subClassOf :Van, :Vehicle .
:A owl:disjointWith :B ."""


def test_decisions_are_made_by_keyboard_kept_and_merged(report, turtle, cli, tmp_path):
    ontology, held = turtle(MIXED, {"A B": 1}), tmp_path / "d.tsv"
    page, run = report("audit", ontology, "--base-iri", "")
    assert [row["level"] for row in run.rows] == ["error", "warning", "warning"]
    for key in "jraak":  # the last row has none after it, so "k" reaches the second
        page.keyboard.press(key)
    page.keyboard.press("u")
    page.locator("tbody tr").nth(1).get_by_role("button", name="Accept").click()
    page.locator("tbody tr").nth(2).get_by_role("button", name="Accept").click()
    page.reload()
    assert page.locator('[aria-pressed="true"]').all_inner_texts() == ["Reject", "Accept"]
    with page.expect_download() as download:
        page.get_by_role("button", name="Save decisions (2)").click()
    changes = tmp_path / "c.kgcl"
    merged = cli(
        "decide", ontology, "--decisions", held, "--merge", download.value.path(), "-o", changes
    )
    assert merged.status == 0, merged.err
    assert changes.read_text() == "delete edge 'cab' rdfs:subClassOf 'vehicle'\n"
    assert len(audit(ontology, decisions=held, base_iris="")) == 1


def test_levels_filter_and_terms_have_links_and_definitions(report, turtle):
    page, _ = report("audit", turtle(MIXED, {"A B": 1}), "--base-iri", "")
    page.select_option("#level", "warning")
    assert len(column(page, 1)) == 2
    assert "vehicle: It carries <b>loads</b>." in page.locator(".definition").all_inner_texts()
    links = {each.get_attribute("href") for each in page.locator("tbody a").all()}
    assert links == {"http://example.org/t#Cab", "http://example.org/t#Vehicle"}
    page.fill("#search", "jar")
    assert page.locator("#save").is_disabled()


def test_a_merge_is_checked_against_the_ontology_as_it_is_now(report, cli, tmp_path):
    page, _ = report("suggest", EXAMPLE, "--type", "SubClassOf", "--class", "Otter", "--top", 1)
    page.get_by_role("button", name="Accept").click()
    with page.expect_download() as download:
        page.click("#save")
    edited = tmp_path / "park.ttl"
    edited.write_text(EXAMPLE.read_text() + "\n:Otter owl:disjointWith :Carnivore .")
    run = cli("decide", edited, "--decisions", tmp_path / "d.tsv", "--merge", download.value.path())
    assert "cannot accept otter SubClassOf carnivore" in run.err


def test_a_long_list_is_shown_a_page_at_a_time(report, turtle):
    live = "".join(f":C{n} rdfs:subClassOf :Old . " for n in range(250))
    page, _ = report("audit", turtle(live + ":Old owl:deprecated true ."))
    assert page.inner_text("#shown") == "1 to 100 of 250"
    page.click("#next")
    page.keyboard.press("k")
    assert page.locator("tr:focus td").first.inner_text() == "100"
    page.fill("#search", "#C249>")
    assert column(page, 2) == ["C249 SubClassOf Old"]


def test_thousands_of_violators_are_written_with_a_separator(report, turtle):
    page, _ = report("audit", turtle(":A owl:disjointWith :B .", {"A B": 1200}))
    assert "1,200 typed A + B" in page.content()
