import shutil

import pytest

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
    return page.locator(f".findings tbody tr:visible td:nth-child({number})").all_inner_texts()


def test_findings_can_be_searched_sorted_and_found_from_the_map(report):
    page, run = report("suggest", EXAMPLE)
    assert len(column(page, 1)) == len(run.rows)
    assert sum(int(n or 0) for n in page.locator(".bars span").all_inner_texts()) == len(run.rows)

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
    page.click("summary")
    assert "i0" in page.inner_text("details li")


def test_a_page_without_findings_says_so(report, turtle):
    page, _ = report("audit", turtle(":A rdfs:subClassOf :B ."))
    assert "No findings." in page.inner_text("body")
