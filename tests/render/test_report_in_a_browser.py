import shutil
import sys

import pytest

import gpusel

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
SERVICE = {"model": "llama-8b", "gpu": ["h200", "mi325x", "h100"], "requests_per_s": 200}
PRICES = {"h200": 2, "mi325x": 5, "h100": 6}
NAMES = {"h200-sxm": "NVIDIA H200 SXM", "mi325x": "AMD Instinct MI325X", "h100-sxm": "NVIDIA H100 SXM"}


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    if not CHROMIUM:
        pytest.skip("no Chromium on PATH")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


@pytest.fixture
def opened(browser, tmp_path, monkeypatch):
    """Opens an answer's report, and fails on any error in the page or any request that leaves it."""
    faults, pages = [], []

    def open_report(answer, pictures=False, **settings):
        if not pictures:
            monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
        answer.report(tmp_path / "page.html")
        pages.append(page := browser.new_page(offline=True, **settings))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(("file:", "data:")) or faults.append(request.url))
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield open_report
    for page in pages:
        page.close()
    assert faults == []


def column(page, selector):
    return page.locator(f".quotes tbody {selector}").all_inner_texts()


def bills(page):
    return [float(text.strip("$").replace(",", "")) for text in column(page, ".bill")]


def test_typing_a_quote_moves_the_ranking_and_the_bill(opened):
    answer = gpusel.recommend(**SERVICE, price=PRICES)
    page, cards = opened(answer), answer["mi325x"].gpu_count
    before = page.locator(".quotes tbody").inner_text()
    page.get_by_label("MI325X").select_text()
    page.keyboard.type("0,75")  # key by key, so the field has to keep the focus while its row moves
    assert column(page, "th")[0] == f"{cards} x AMD Instinct MI325X"
    assert column(page, ".rank") == ["1", "2", "3"]
    assert bills(page)[0] == pytest.approx(cards * 0.75 * 730, rel=0.005)
    assert "the cheapest is" in page.get_by_role("status").inner_text()
    assert "--price mi325x=0.75" in page.locator(".again").inner_text()
    page.get_by_role("button").click()
    # The script has now worked out what Python wrote.
    assert page.locator(".quotes tbody").inner_text() == before


@pytest.mark.parametrize(
    ("ask", "option", "quote", "bill"),
    [
        (
            lambda **given: gpusel.recommend(**SERVICE, porting_usd=3e5, needs="custom-cuda", **given),
            "price",
            1.1,
            lambda row: row.usd_per_month,
        ),
        (
            lambda **given: gpusel.recommend(**SERVICE, daily_load=[1] * 12 + [4] * 12, autoscale=True, **given),
            "price",
            1.1,
            lambda row: row.usd_per_month,
        ),
        (
            lambda **given: gpusel.recommend(**SERVICE, price_list="owned", utilization="60%", **given),
            "node_price_usd",
            123_000,
            lambda row: row.usd_per_month,
        ),
        (
            lambda **given: gpusel.recommend("llama-8b", gpu=SERVICE["gpu"], **given),
            "price",
            1.1,
            lambda row: row.usd_per_million_output_tokens.value,
        ),
        (
            lambda **given: gpusel.recommend("llama-8b", gpu=SERVICE["gpu"], requests="10M", **given),
            "price",
            1.1,
            lambda row: row.usd.value,
        ),
        (
            lambda **given: gpusel.train("llama-8b", gpu=SERVICE["gpu"], tokens="1B", **given),
            "price",
            1.1,
            lambda row: row.usd.value,
        ),
        (
            lambda **given: gpusel.train("llama-8b", gpu=SERVICE["gpu"], **given),
            "price",
            1.1,
            lambda row: row.usd_per_million_tokens.value * 1000,
        ),
    ],
)
def test_a_typed_quote_gives_what_asking_again_would(opened, ask, option, quote, bill):
    others = dict.fromkeys(PRICES, 100 * quote) if option == "price" else dict.fromkeys(PRICES, 3 * quote)
    page = opened(ask(**{option: others}))
    page.get_by_label("MI325X").fill(f"${quote:,}")
    rows = ask(**{option: others | {"mi325x": quote}}).rows
    fleets = [label.removesuffix(", in servers of 8") for label in column(page, "th")]
    assert fleets == [f"{row.gpu_count} x {NAMES[row.gpu]}" for row in rows]
    assert bills(page) == pytest.approx([bill(row) for row in rows], rel=0.005, abs=0.005)


@pytest.mark.parametrize("typed", ["abc", "-1", "0", "2500", "1e3", "2.1.0"])
def test_a_faulty_quote_is_named_and_not_used(opened, typed):
    page = opened(gpusel.recommend(**SERVICE, price=PRICES))
    before = bills(page)
    page.get_by_label("H200").fill(typed)
    assert bills(page) == before
    assert "H200 SXM is not used" in page.get_by_role("status").inner_text()


def test_a_gpu_without_a_price_takes_a_quote_and_its_name_stays_text(opened):
    name = '"></script><img src=x>'
    answer = gpusel.recommend("llama-8b", gpu=["h200", gpusel.get_gpu("h200").replace(id=name)], requests_per_s=1)
    page = opened(answer)
    page.get_by_placeholder("quote").fill("0.5")
    assert (column(page, "th")[0], bills(page)[0]) == (f"1 x {name}", 365)


def test_it_reads_and_prints_without_scripts(opened):
    answer = gpusel.recommend(**SERVICE, price=PRICES)
    page = opened(answer, java_script_enabled=False)
    page.emulate_media(media="print")
    assert page.locator("input, button").count() == 0
    assert column(page, ".price") == [f"{row.price.usd_per_gpu_hour:.2f}" for row in answer.rows]
    assert bills(page) == pytest.approx([row.usd_per_month for row in answer.rows], rel=0.005)
    assert page.pdf().startswith(b"%PDF")


def test_a_phone_shows_the_decision_first_and_never_scrolls_sideways(opened):
    page = opened(gpusel.recommend(**SERVICE), pictures=True, viewport={"width": 360, "height": 740})
    verdict = page.locator(".verdict").bounding_box()
    assert verdict["y"] + verdict["height"] < 740
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("link", name="Prices used").click()
    assert page.get_by_role("heading", name="Prices used").bounding_box()["y"] < 100
