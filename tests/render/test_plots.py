import subprocess
import sys
from xml.etree import ElementTree

import matplotlib
import pytest
from matplotlib.text import Text

import gpusel
from gpusel import GpuselError

pytestmark = pytest.mark.filterwarnings("error")

SMALL = "llama-3.1-8b"
PAIR = ["h200", "mi325x"]


def legend(figure):
    return [text.get_text() for text in figure.legends[0].get_texts()]


def words(figure):
    return " ".join(" ".join(text.get_text() for text in figure.texts).split())


def points(axes):
    return [tuple(point) for line in axes.lines for point in line.get_xydata()]


@pytest.mark.parametrize(
    ("ask", "x_unit", "y_unit"),
    [
        (lambda: gpusel.compare(), "FLOP a byte", "TFLOPS"),
        (lambda: gpusel.compare(PAIR, model=SMALL), "tokens a second", "USD"),
        (lambda: gpusel.fit("llama-405b", gpu=PAIR, gpu_count=4), "GiB", ""),
        (lambda: gpusel.estimate(SMALL, gpu=PAIR, concurrency=[1, 8]), "FLOP a byte", "TFLOPS"),
        (lambda: gpusel.train(SMALL, gpu=PAIR), "GiB", ""),
        (lambda: gpusel.tco(), "share of hours", "USD"),
    ],
)
def test_axes_have_units_and_nothing_falls_off_the_page(ask, x_unit, y_unit):
    figure = ask().plot()
    assert x_unit in figure.axes[0].get_xlabel()
    assert y_unit in figure.axes[0].get_ylabel()
    drawn, (width, height) = figure.get_tightbbox(), figure.get_size_inches()
    assert 0 <= drawn.x0 < drawn.x1 <= width
    assert 0 <= drawn.y0 < drawn.y1 <= height


def test_the_kernel_sits_on_the_slope():
    axes = gpusel.roofline(intensity=10, gpu="h200").plot().axes[0]
    assert pytest.approx((10, 10 * 4.8)) in points(axes)  # 4.8 TB/s


def test_memory_bars_add_up_to_the_budget():
    answer = gpusel.fit(SMALL, gpu="h200")
    widths = [bar.get_width() for bar in answer.plot().axes[0].patches]
    assert widths[0] == pytest.approx(8.03e9 * 2 / 2**30, rel=0.01)
    assert widths[2] == pytest.approx(1, rel=0.01)  # 8,192 tokens of 128 KiB
    assert sum(widths) == pytest.approx(answer.rows[0].budget_gib)


def test_the_ring_is_where_owning_meets_renting():
    answer = gpusel.tco("h200", gpu_count=64, years=2, price=4)
    rent, even = 64 * 4 * 2 * 8760 / 1e6, answer.rows[0].break_even_utilization
    drawn = points(answer.plot().axes[0])
    assert pytest.approx((1, rent)) in drawn
    assert pytest.approx((even, rent * even)) in drawn


def test_the_whole_catalog_shows_its_leaders_and_says_so():
    answer = gpusel.recommend("llama-70b", precision="fp8", requests_per_s=20)
    figure, first = answer.plot(), answer.rows[0]
    assert legend(figure)[:6] == [row.gpu for row in answer.rows[:6]]
    assert f"Of {sum(bool(row.price) for row in answer.rows)} GPUs, these are the 6" in words(figure)
    assert pytest.approx((1000 / first.tpot_ms.value, first.usd_per_million_output_tokens.value)) in points(
        figure.axes[0]
    )


def test_without_any_price_the_axis_is_in_gpu_hours():
    figure = gpusel.recommend(SMALL, gpu=gpusel.get_gpu("h200").replace(id="mine")).plot()
    assert figure.axes[0].get_ylabel().startswith("GPU-hours")
    assert "No price is known for mine" in words(figure)


def test_users_names_stay_text(tmp_path):
    names = ["_first", r"$\nope{$ & <b>", "卡"]
    gpus = [gpusel.get_gpu("h200").replace(id=name) for name in names]
    figure = gpusel.compare(gpus).plot(tmp_path / "a.svg")
    assert legend(figure) == [*names[:2], r"\u5361"]
    figure = gpusel.fit(SMALL, gpu=gpus).plot(tmp_path / "b.svg")
    assert [text.get_parse_math() for text in figure.findobj(Text) if "$" in text.get_text()].count(True) == 0
    assert ElementTree.parse(tmp_path / "b.svg").getroot().tag.endswith("svg")


def test_files_are_real_and_repeatable_and_settings_are_untouched(tmp_path, cli):
    before = matplotlib.rcParams.copy()
    for name in ("a.svg", "b.svg", "c.PNG"):
        assert cli(f"fit --model {SMALL} --gpu h200 --plot", tmp_path / name).status == 0
    assert (tmp_path / "a.svg").read_bytes() == (tmp_path / "b.svg").read_bytes()
    assert (tmp_path / "c.PNG").read_bytes().startswith(b"\x89PNG")
    assert dict.items(matplotlib.rcParams) == dict.items(before)


def test_a_notebook_can_show_it_without_pyplot():
    code = (
        "import sys, gpusel; png = gpusel.compare('h200').plot()._repr_png_();"
        "print(png[1:4].decode(), 'matplotlib.pyplot' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["PNG", "False"]


@pytest.mark.parametrize(
    ("ask", "name", "message"),
    [
        (lambda: gpusel.compare("h200"), "a.jpg", "must end in .png or .svg"),
        (lambda: gpusel.list_gpus(), "a.png", "has no picture"),
        (lambda: gpusel.recommend("llama-405b", gpu="l40s", max_gpus=1), "a.png", "nothing to draw"),
        (lambda: gpusel.recommend(SMALL, gpu="h200", output_tokens=1), "a.png", "one token"),
        (lambda: gpusel.estimate("llama-405b", gpu="h200", gpu_count=1), "a.png", "nothing to draw"),
        (lambda: gpusel.fit(SMALL, gpu="mi250", precision="fp8"), "a.png", "nothing to draw"),
        (lambda: gpusel.roofline(intensity=1, gpu="a100-80gb", precision="fp8"), "a.png", "nothing to draw"),
        (lambda: gpusel.tco(gpusel.get_gpu("h200").replace(id="mine")), "a.png", "nothing to draw"),
    ],
)
def test_refusals_name_the_cause_and_write_nothing(ask, name, message, tmp_path):
    answer = ask()
    with pytest.raises(GpuselError, match=message):
        answer.plot(tmp_path / name)
    assert list(tmp_path.iterdir()) == []


def test_without_matplotlib(monkeypatch, cli, tmp_path):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    found = cli("compare h200 --plot", tmp_path / "a.png")
    assert (found.status, found.out) == (2, "")
    assert "pip install matplotlib" in " ".join(found.err.split())
