"""`prices --refresh`, against a server on loopback. The feeds here are made up, in the shape of the real ones."""

import csv
import gzip
import json
import socket
import threading
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import gpusel
from gpusel import GpuselError
from gpusel.catalog.feeds import download
from gpusel.catalog.feeds.rentals import read_rentals
from gpusel.catalog.feeds.tokens import read_tokens
from gpusel.catalog.hosted import hosted_prices


def offer(provider, gpu, usd_hr, kind="on-demand", **more):
    row = {"provider": provider, "gpu": gpu, "vram_gb": 80, "usd_hr": usd_hr, "kind": kind}
    return row | {"source_url": "https://example.invalid", "fetched_at": "2026-12-20T08:00:00.123456789Z"} | more


def rental_feed(*offers, **more):
    return {"date": "2026-12-20", "offers": list(offers), "providers": {}, "meta": {}} | more


def token_entry(provider, input_usd, output_usd, **more):
    costs = {"input_cost_per_token": input_usd / 1e6, "output_cost_per_token": output_usd / 1e6}
    return {"litellm_provider": provider, "mode": "chat"} | costs | more


RENTALS = rental_feed(
    offer("alpha", "h100-sxm", 3.30, min_gpus=1),
    offer("alpha", "h100-sxm", 3.00, min_gpus=8, source_quote="SOMEONE ELSE'S PAGE", a_new_key=[1]),
    offer("beta", "h100-sxm", 2.00, "secure"),
    offer("gamma", "h100-sxm", 7.00),
    offer("gamma", "h100-sxm", 1.50, "spot"),
    offer("gamma", "h100-sxm", 1.90, "reserved", commitment={"type": "term", "months": 12}),
    offer("beta", "h200", 4.00),
)
TOKENS = {
    "sample_spec": {"litellm_provider": "one of the providers", "mode": "one of: chat", "input_cost_per_token": 0},
    "one/meta-llama/Llama-3.3-70B-Instruct-Turbo": token_entry("one", 0.2, 0.4, cache_read_input_token_cost=5e-8),
    "two/accounts/models/llama-v3p3-70b-instruct": token_entry("two", 0.4, 0.8),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        reply = self.server.replies[self.path]
        try:
            reply(self) if callable(reply) else self.send(json.dumps(reply).encode())
        except OSError:
            self.close_connection = True  # the client has given up, as it should

    def send(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in ({"Content_Length": len(body)} | headers).items():
            if value is not None:
                self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    """Every test here has both addresses replaced."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.replies, server.asked, server.done = {"/rentals": RENTALS, "/tokens": TOKENS}, [], threading.Event()
    monkeypatch.setenv("GPUSEL_PRICE_FEED", f"http://127.0.0.1:{server.server_port}/rentals")
    monkeypatch.setenv("GPUSEL_API_PRICE_FEED", f"http://127.0.0.1:{server.server_port}/tokens")
    monkeypatch.setenv("GPUSEL_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "*")
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.done.set()
    server.shutdown()
    server.server_close()


def saved(tmp_path):
    return {path.name: path.read_bytes() for path in (tmp_path / "cache").iterdir()}


def latest_usd(gpu):
    return gpusel.compare(gpu, price_list="latest").rows[0].price.usd_per_gpu_hour


def test_a_refresh_lists_each_provider_once_cheapest_first_with_the_credit(cli):
    outcome = cli("prices h100 --refresh --json")
    rows = [(row["provider"], row["kind"], row["usd_per_gpu_hour"], row["min_gpus"]) for row in outcome.json["rows"]]
    assert rows == [
        ("gamma", "spot", 1.5, 1),
        ("gamma", "committed", 1.9, 1),
        ("beta", "on-demand", 2, 1),
        ("alpha", "on-demand", 3, 8),
        ("gamma", "on-demand", 7, 1),
    ]
    assert (outcome.json["rows"][1]["term_months"], outcome.json["rows"][1]["date"]) == (12, "2026-12-20")
    assert "gpurentalprices.com (CC BY 4.0)" in outcome.out
    assert "SOMEONE" not in outcome.out


def test_only_latest_uses_the_download_and_only_a_refresh_asks_the_server(server):
    with pytest.raises(GpuselError, match="--refresh"):
        latest_usd("h100")
    gpusel.prices()
    with pytest.raises(GpuselError, match="unknown GPU"):
        gpusel.prices("h1000", refresh=True)
    assert server.asked == []

    gpusel.prices(refresh=True)
    assert latest_usd("h100") == 4.50  # of 2, 3 and 7, no two of which agree
    assert gpusel.compare("h100").rows[0].price.usd_per_gpu_hour == 3.74
    assert gpusel.compare("b200", price_list="latest").rows[0].price is None
    assert [row.provider for row in gpusel.prices(model="llama-70b", price_list="latest").rows] == ["one", "two"]
    assert sorted(server.asked) == ["/rentals", "/tokens"]


def test_a_second_refresh_is_seen_by_the_same_process(server):
    gpusel.prices(refresh=True)
    feed = rental_feed(*(offer(provider, "h100-sxm", 5.00) for provider in "abc"))
    server.replies["/rentals"] = lambda reply: reply.send(
        gzip.compress(json.dumps(feed).encode()), Content_Encoding="gzip"
    )
    gpusel.prices(refresh=True)
    assert latest_usd("h100") == 5.00


def silent(reply):
    reply.server.done.wait(5)


def trickling(reply):
    reply.wfile.write(b"HTTP/1.0 200 OK\r\nX-Slow: ")
    while not reply.server.done.wait(0.02):
        reply.wfile.write(b"x")


def endless(reply):
    reply.send(b"", Content_Length=None)
    while not reply.server.done.is_set():
        reply.wfile.write(b" " * 65536)


BODY = json.dumps(RENTALS).encode()
BROKEN = {
    "silent": (silent, "too slow"),
    "trickling": (trickling, "too slow"),
    "cut": (lambda reply: reply.send(BODY[:200], Content_Length=len(BODY)), "cut short"),
    "cut without a length": (lambda reply: reply.send(BODY[:200], Content_Length=None), "cut short"),
    "dropped": (lambda reply: None, "cut short"),
    "said to be huge": (lambda reply: reply.send(b"", Content_Length=10**10), "larger than the limit"),
    "endless": (endless, "larger than the limit"),
    "huge unpacked": (lambda reply: reply.send(gzip.compress(bytes(2**21)), Content_Encoding="gzip"), "larger than"),
    "gone": (lambda reply: reply.send(b"", 404), "HTTP status 404"),
    "a page": (lambda reply: reply.send(b"<html>Sign in</html>"), "not JSON"),
    "too deep": (lambda reply: reply.send(b"[" * 100_000), "damaged"),
    "a list": ([1, 2], "changed its format"),
    "empty": (rental_feed(), "changed its format"),
    "renamed": (rental_feed({"provider": "a", "gpu": "h200", "kind": "on-demand", "price": 3}), "changed its format"),
    "in cents": (rental_feed(offer("a", "h100-sxm", 350), offer("a", "l4", 80)), "changed its format"),
}


@pytest.fixture
def tight_limits(monkeypatch):
    def tighten(reply):
        monkeypatch.setattr(download, "MAX_BYTES", 2**20)
        if reply in (silent, trickling):
            monkeypatch.setattr(download, "DEADLINE_S", 1.0)

    return tighten


@pytest.mark.parametrize(("reply", "message"), BROKEN.values(), ids=BROKEN)
def test_a_broken_rental_feed_is_told_and_leaves_the_last_copy(server, cli, tmp_path, tight_limits, reply, message):
    gpusel.prices(refresh=True)
    before = saved(tmp_path)
    tight_limits(reply)
    server.replies["/rentals"] = reply
    outcome = cli("prices --refresh")
    assert (outcome.status, outcome.out) == (2, "")
    assert message in " ".join(outcome.err.split())
    assert saved(tmp_path) == before


@pytest.mark.parametrize("fault", ["cut", "endless", "a list", "empty"])
def test_a_broken_token_feed_is_told_first_and_leaves_its_last_copy(server, tmp_path, tight_limits, fault):
    gpusel.prices(refresh=True)
    before = saved(tmp_path)
    server.replies["/tokens"], message = BROKEN[fault]
    tight_limits(server.replies["/tokens"])
    assert message in gpusel.prices(refresh=True).summary
    assert saved(tmp_path) == before


def test_an_address_that_cannot_be_used_is_not_repeated(monkeypatch):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        for address, message in [
            (f"http://127.0.0.1:{unheard.getsockname()[1]}/?token=secret", "could not be reached"),
            ("secret.json", "starts with http"),
        ]:
            monkeypatch.setenv("GPUSEL_PRICE_FEED", address)
            with pytest.raises(GpuselError, match=f"GPUSEL_PRICE_FEED.*{message}") as raised:
                gpusel.prices(refresh=True)
            assert "secret" not in str(raised.value)


def test_a_cache_that_is_damaged_or_cannot_be_written_is_told(tmp_path, monkeypatch):
    gpusel.prices(refresh=True)
    (tmp_path / "cache" / "rental_prices.json").write_text('{"date": "2026-12-20", "offers": [{"gpu"')
    with pytest.raises(GpuselError, match=r"damaged.*--refresh"):
        latest_usd("h100")
    gpusel.prices(refresh=True)
    assert latest_usd("h100") == 4.50

    monkeypatch.setenv("GPUSEL_CACHE_DIR", str(tmp_path / "cache" / "rental_prices.json"))
    with pytest.raises(GpuselError, match="GPUSEL_CACHE_DIR"):
        gpusel.prices(refresh=True)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (offer("x", "h100", 1), "other_gpu"),
        (offer("x", "a100", 1), "other_gpu"),
        (offer("x", "rtx-5090-laptop", 1), "other_gpu"),
        (offer("x", "h200", 1, "serverless"), "other_kind"),
        (offer("x", "h200", 1, "marketplace"), "other_kind"),
        (offer("x", "h200", 1, availability="out-of-stock"), "out_of_stock"),
        (offer("gcp", "h200", 1), "without_host"),
        (offer("x", "h200", 1, instance="H200; GPU rate only"), "without_host"),
        (offer("aws", "h200", 1, "spot"), "frozen"),
        (offer("failed", "h200", 1), "frozen"),
        *((offer("x", "h200", usd), "unreadable") for usd in (0, -1, None, "3", True, float("nan"), 10**400)),
        (offer("\x1b[2J", "h200", 1), "unreadable"),
        (None, "unreadable"),
    ],
)
def test_rows_that_nobody_could_rent_are_left_out_and_counted(row, cause):
    rentals = read_rentals(rental_feed(offer("aws", "h200", 8), row, providers={"failed": {"stale": True}}))
    assert [(each.gpu, each.usd_per_gpu_hour) for each in rentals.offers] == [("h200-sxm", 8)]
    assert rentals.left_out == {cause: 1}


def test_a_hosted_provider_counts_once_under_any_spelling():
    feed = TOKENS | {
        "us.meta.llama3-3-70b-instruct-v1:0": token_entry("bedrock_converse", 0.7, 0.7),
        "bedrock/eu-west-2/meta.llama3-3-70b-instruct-v1:0": token_entry("bedrock", 0.9, 0.9),
        "openrouter/meta-llama/llama-3.3-70b-instruct": token_entry("openrouter", 0.1, 0.1),
        "free/llama-3.3-70b": token_entry("free", 0, 0),
        "old/llama-3.3-70b": token_entry("old", 0.1, 0.1, deprecation_date="2026-12-01"),
        "other/DeepSeek-R1-Distill-Llama-70B": token_entry("other", 0.1, 0.1),
        "other/llama-3.3-70b-finetune": token_entry("other", 0.1, 0.1),
    }
    offers = read_tokens(feed, date(2026, 12, 25)).offers
    assert list(offers) == ["llama-3.3-70b"]
    assert [tuple(dict(each).values()) for each in offers["llama-3.3-70b"]] == [
        ("one", 0.2, 0.4, 0.05),
        ("two", 0.4, 0.8, None),
        ("bedrock", 0.7, 0.7, None),
    ]


def test_the_real_samples_are_read_as_the_reference_reads_them(shared):
    folder = shared / "samples" / "feeds"
    tokens = read_tokens(json.loads((folder / "litellm_1.114.2_open_models.json").read_text()), date(2026, 12, 25))
    for row in csv.DictReader((folder / "api_prices.csv").read_text().splitlines()):
        for prices in tokens, hosted_prices(row["model"], None):
            (ours,) = [each for each in prices.offers[row["model"]] if each.provider == row["provider"]]
            assert ours.output_usd_per_million == pytest.approx(float(row["output_usd_per_m"]), abs=1e-3)
    rentals = read_rentals(json.loads((folder / "gpurentalprices_2026-10-31_excerpt.json").read_text()))
    assert [each.usd_per_gpu_hour for each in rentals.offers] == [2.79, 3.99, 4.63, 13.05]
