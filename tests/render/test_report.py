import json
import re
import shlex
import sys
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest

import gpusel
from gpusel.catalog import prices
from gpusel.render.report import parts
from gpusel.render.report.names import ProductNames
from gpusel.specs.price import Offer
from gpusel.specs.results import Range

SMALL = "llama-3.1-8b"
PAIR = ["h200", "mi325x"]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.addresses, self.text, self.commands, self.in_code = [], [], "", [], False
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href", "srcset")]
        if tag == "code":
            self.in_code = True
            self.commands.append("")

    def handle_endtag(self, tag):
        self.in_code = self.in_code and tag != "code"

    def handle_data(self, data):
        if self.lasttag in ("style", "script"):
            return
        self.text += data
        if self.in_code:
            self.commands[-1] += data


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def written(monkeypatch):
    """Without matplotlib, which also keeps these tests quick."""
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)

    def write(answer):
        answer.report("page.html")
        return Page("page.html")

    return write


def repeated(cli, page):
    program, *arguments = shlex.split(page.commands[-1])
    assert program == "gpusel"
    return cli("", *arguments, "--json").json["rows"]


def rows(answer):
    return json.loads(json.dumps(answer.to_dict()["rows"]))


def test_the_page_is_whole_and_self_contained(cli):
    question = f"recommend --model {SMALL} --gpu h200,mi325x,mi250 --precision fp8 --rate 50 --needs custom-cuda"
    answer = cli(question, "--price=mi325x=9", "--json", "--report", "page.html").json
    page = Page("page.html")
    assert page.tags.count("figure") == 3
    assert all(address.startswith(("data:", "#")) for address in page.addresses)
    assert "url(" not in page.text
    for expected in (
        f"Serve Llama 3.1 8B on {answer['rows'][0]['gpu_count']} x NVIDIA H200 SXM",
        "AMD Instinct MI250: cannot serve in fp8",
        "above that of NVIDIA H200 SXM",
        f"${answer['rows'][1]['break_even_usd_per_gpu_hour']:.2f}",
        "custom-cuda needs changes",
        "requests_per_s: 50",
        "CC BY 4.0",
        "SemiAnalysis",
    ):
        assert expected in page.text


def test_it_opens_with_the_question_and_has_no_ids_or_tags_outside_commands(written):
    asked = {"requests_per_s": 12, "peak_requests_per_s": 30, "max_ttft_ms": 800, "percentile": 99, "max_gpus": 40}
    page = written(gpusel.recommend(SMALL, gpu="h200,a100-80gb,mi250", precision="fp8", input_tokens=2000, **asked))
    opening = page.text.partition("Contents")[0]
    for expected in (
        "Llama 3.1 8B in FP8, on vLLM",
        "12 requests a second, and 30 at the peak",
        "2,000 tokens in and 1,024 out",
        "(TTFT) within 800 ms and each further token (TPOT) within 50 ms, for 99% of requests (p99)",
        "the cheapest within 40 GPUs",
    ):
        assert expected in opening
    assert "p99 TTFT" in page.text
    prose = page.text
    for command in page.commands:
        prose = prose.replace(command, "")
    assert re.findall(r"h200-sxm|a100-80gb|mi250|llama-3|\[[a-z-]+\]", prose) == []


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (
            "H200-sxm beats mi325x. Mi325x: no [weight-only].",
            "NVIDIA H200 SXM beats AMD Instinct MI325X. AMD Instinct MI325X: no.",
        ),
        ("gemma-3-27b, deepseek-r1 or gpt-oss-120b", "Gemma 3 27B, DeepSeek R1 or gpt-oss-120b"),
        ("x1 is mine", "Acme One is mine"),
        ("NVIDIA L4 in l4.csv, ./l4, `price=l4=2`, l4#2 [note]",) * 2,
    ],
)
def test_ids_become_product_names(text, named):
    own = [gpusel.get_gpu("l4").replace(id=id_, name=name) for id_, name in (("x1", "Acme One"), ("mine", "Mine"))]
    assert ProductNames(own)(text) == named


def test_the_reason_for_losing_accounts_for_the_cost(written):
    answer = gpusel.recommend(SMALL, gpu=PAIR, requests_per_s=200, price={"h200": 2, "mi325x": 6}, porting_usd=5e4)
    best, second = (row.capacity_tokens_per_s.value / row.gpu_count for row in answer.rows)
    assert (
        f"about {second / best:#.2g}x the work, at 3.00x the price, and porting adds $50,000." in written(answer).text
    )


def test_without_matplotlib_it_says_why_it_has_no_pictures(written):
    page = written(gpusel.recommend(SMALL, gpu=PAIR))
    assert "img" not in page.tags
    assert "pip install matplotlib" in page.text


def test_when_nothing_qualifies(cli):
    assert cli(f"recommend --model {SMALL} --gpu h200 --rate 500 --max-gpus 1 --report page.html").status == 1
    page = Page("page.html")
    assert "Raise max_gpus" in page.text
    assert page.commands[-1].endswith("--max-gpus 1")


@pytest.mark.parametrize(
    "asked",
    [
        {"gpu": PAIR, "requests_per_s": 12.5, "price": {"h200": 2.1, "mi325x": "$1.90"}, "max_tpot_ms": "none"},
        {"gpu": np.array(PAIR), "requests": np.float64(1e7), "deadline_hours": 5, "whole_nodes": True},
        {"gpu": gpusel.get_gpu("h200"), "price": {gpusel.get_gpu("h200"): 2}, "whole_nodes": "no", "needs": []},
        {"gpu": "h200,mi325x", "price_list": "owned", "utilization": "60%", "users": 900, "think_time_s": 0},
        {"gpu": PAIR, "needs": ("vllm", "flash-attn"), "objective": "power", "output_tokens": 1},
        {"gpu": PAIR, "requests_per_s": 50, "daily_load": [1] * 12 + [3] * 12, "autoscale": True},
        {"gpu": PAIR, "price_list": Path("spot")},
        {"gpu": PAIR, "price_list": "-it's $(mine).csv"},
    ],
)
def test_the_command_reproduces_the_rows(asked, written, cli):
    for name in ("spot", "-it's $(mine).csv"):
        Path(name).write_text("gpu,usd_per_gpu_hour\nh200,1.23\n")
    answer = gpusel.recommend(gpusel.get_model(SMALL), **asked)
    page = written(answer)
    assert "gives the same figures" in page.text
    assert repeated(cli, page) == rows(answer) != []


def test_a_catalog_from_the_environment_goes_on_the_command_line(written, monkeypatch, cli):
    Path("mine.yaml").write_text("prices:\n  h200: 1.11\n")
    monkeypatch.setenv("GPUSEL_CATALOG", "mine.yaml")
    page = written(gpusel.recommend(SMALL, gpu="h200"))
    monkeypatch.delenv("GPUSEL_CATALOG")
    assert repeated(cli, page)[0]["price"]["usd_per_gpu_hour"] == 1.11


def test_it_says_what_cannot_go_on_a_command_line(written):
    page = written(gpusel.recommend(SMALL, gpu=gpusel.get_gpu("h200").replace(bandwidth_gb_per_s=6000)))
    assert "does not reproduce" in page.text
    assert page.commands[-1].endswith("--gpu YOUR_GPU")
    assert "Your own figures for NVIDIA H200 SXM: bandwidth_gb_per_s 6000" in page.text
    assert "the iterator given as gpu" in written(gpusel.recommend(SMALL, gpu=iter(PAIR))).text


def test_users_text_stays_text():
    name = '"><blink>$x$</h4>&amp;'
    gpus = [gpusel.get_gpu("h200").replace(id=name), "mi325x"]
    gpusel.recommend(gpusel.get_model(SMALL).replace(id=name), gpu=gpus, price={gpus[0]: 1}).report("page.html")
    page = Page("page.html")
    assert "blink" not in page.tags
    assert f"Which GPU should serve {name}?" in page.text
    assert f"1 x {name}" in page.text


PLAN = f"""
gpu: [h200, mi325x]
workloads:
  - {{name: <i>chat</i>, model: {SMALL}, requests_per_s: 40}}
  - {{name: tune, model: {SMALL}, method: lora, tokens: 1B}}
"""


@pytest.mark.parametrize("asked", [{"years": 2, "price": {"h200": 2}}, {"max_usd_per_hour": 0.5}])
def test_a_plan(asked, written, cli):
    Path("my plan.yaml").write_text(PLAN)
    answer = gpusel.plan("my plan.yaml", **asked)
    page = written(answer)
    assert ProductNames([])(answer.summary) in page.text
    assert "Workload: <i>chat</i>" in page.text
    assert ("Ranking and your quotes" in page.text) is bool(answer.mix)
    assert repeated(cli, page) == rows(answer)


def test_a_report_cannot_replace_the_plan(cli):
    Path("plan.yaml").write_text(PLAN)
    found = cli("plan plan.yaml --report plan.yaml")
    assert (found.status, Path("plan.yaml").read_text()) == (2, PLAN)
    assert "choose another file" in " ".join(found.err.split())
    assert "must end in .html" in " ".join(cli("plan plan.yaml --report other.yaml").err.split())


def test_the_notebook_is_kept_without_outputs(root):
    cells = json.loads((root / "examples/decision.ipynb").read_text())["cells"]
    assert {len(cell["outputs"]) for cell in cells if cell["cell_type"] == "code"} == {0}


def test_gpus_that_lack_a_figure_are_counted(written):
    gpus = ["h200", "b200", "mi355x", "b300", "l40s"]  # only the first two have a node price
    answer = gpusel.recommend(SMALL, gpu=gpus, price_list="owned", budget_usd="3M", objective="throughput")
    scope = "of the 2 that could be compared; 3 more lack a price"
    assert scope in answer.summary
    assert written(answer).text.count(scope) == 1


def test_a_high_count_that_is_only_a_floor_is_called_so(written):
    fastest = gpusel.recommend(SMALL, gpu="h200", objective="latency").rows[0].tpot_ms.value
    text = written(gpusel.recommend(SMALL, gpu="h200", requests_per_s=1, max_tpot_ms=1.05 * fastest)).text
    assert "no number of NVIDIA H200 SXM meets the targets" in text
    assert "or more" in text
    assert "the same work takes" not in text


def test_a_missing_checkpoint_is_a_note_and_not_a_risk(written):
    text = written(gpusel.recommend("llama-2-13b", gpu="h200", precision="int8")).text
    risks, rest = text.split("Software and other risks")[-1].split("\nNotes")
    assert ("checkpoint" in risks.lower(), "checkpoint" in rest.lower()) == (False, True)


def test_a_cost_and_its_range_are_rounded_alike():
    usd = Range(value=41_812, low=41_812, high=55_749)
    assert (parts.spread(usd), parts.bill(usd)) == ("$41,800 to $55,700", "$41,800\n(41,800-55,700)")


def test_a_job_on_committed_cards_is_not_ranked_by_the_cost_of_a_run(written):
    Path("plan.yaml").write_text(f"model: {SMALL}\ntokens: 1B\nprice_list: committed\ngpu: [h200, mi300x, b300]\n")
    text = written(gpusel.plan("plan.yaml")).text
    assert "Cost of a run" not in text
    assert "gpu-count" not in text
    assert "1 GPU could not be compared: NVIDIA B300" in text


@pytest.mark.parametrize("block", [1, 8])
def test_downloaded_prices_go_into_the_command(block, written, cli, monkeypatch):
    offers = {"h200-sxm": (Offer(2.125, 2.125, "on-demand", "alpha", "2026-12-20", block, "rental_feed"),)}
    download = prices.PriceList(prices.LATEST, "median offers", "on-demand", None, offers)
    with monkeypatch.context() as patch:
        patch.setattr(prices, "downloaded_list", lambda kind: download)
        answer = gpusel.recommend(SMALL, gpu=[*PAIR, "b200"], requests_per_s=20, price_list="latest", price={"b200": 9})
    page = written(answer)
    assert "latest" not in page.commands[-1]
    Path("pinned-prices.csv").write_text(page.commands[-2])
    again = [(row["gpu"], row["gpu_count"], row["usd_per_month"]) for row in repeated(cli, page)]
    assert again == [(row.gpu, row.gpu_count, row.usd_per_month) for row in answer.rows if row.price]
    assert answer["h200"].gpu_count % block == 0


@pytest.mark.parametrize("deadline_hours", [48, 0.01])
def test_a_training_run(deadline_hours, written, cli):
    answer = gpusel.train(SMALL, gpu=PAIR, method="lora", tokens="1B", deadline_hours=deadline_hours, max_gpus=8)
    page = written(answer)
    assert "Llama 3.1 8B, by LoRA in BF16" in page.text
    assert "1 billion tokens" in page.text
    assert ("Cost of a run" in page.text) == (answer.best is not None)
    assert repeated(cli, page) == rows(answer)


def test_the_hosted_api_is_weighed(written, cli):
    answer = gpusel.recommend(SMALL, gpu="h200", requests_per_s=1, api_price={"input": 1, "output": 2})
    page = written(answer)
    # 1,024 tokens each way at $3 for the two, once a second for 730 hours.
    assert "$8,070 a month" in page.text.rpartition("A hosted API\n")[2]
    assert repeated(cli, page) == rows(answer)
