import csv
import gzip
import os
import subprocess
import sys
import threading

import pytest
from trace_files import FIGURES, figures, notes, table

from gpusel.catalog.traces import limits, read_trace, stream
from gpusel.errors import GpuselError


@pytest.mark.parametrize(
    "header",
    [
        "timestamp_s,input_tokens,output_tokens",
        "Time (s),Prompt Tokens,Completion Tokens",
        "startTimeSeconds,promptTokens,completionTokens",
        "arrived_at_s,num_prefill_tokens,num_decode_tokens",
        "offset_sec,tokens_in,tokens_out",
        "seconds,gen_ai.usage.input_tokens,gen_ai.usage.output_tokens",
        "t [s],response_usage_prompt_tokens,response_usage_completion_tokens",
        "arrival_s,llm.token_count.prompt,llm.token_count.completion",
        "time_s,Input length (tokens),Output length (tokens)",
        "# timestamp_s, isl, osl",
        "Timestamp,Request tokens,Response tokens",
    ],
)
def test_other_headers(read, header):
    assert figures(read(table(header))) == FIGURES


def test_columns_in_any_order_among_others_that_look_alike(read):
    header = "max_output_tokens,output_tokens,input_cost,context_length,timestamp_s,output_tokens_per_s,input_tokens"
    assert figures(read(table(header, row="9,{o},9,9,{t},9,{i}"))) == FIGURES


@pytest.mark.parametrize(
    "text",
    [
        table().replace(",", "\t"),
        table().replace(",", " "),
        table().replace(",", "|"),
        table().replace(",", " , "),
        table().replace(",", ";").replace(".", ","),
        table().replace("\n", "\r\n"),
        table().replace("\n", "\r"),
        table().replace("\n", ",,\n,,,\n\n"),
        table().rstrip(),
        table("timestamp_s,input_tokens,output_tokens,prompt", row="{t},{i},{o},a\0b"),
        "Requests, November\nsep=,\n\n" + table(),
        table(row='{t},"{i:,}","{o:,}"'),
        table(row='"{t}" , "{i}" , "{o}" '),
        table(row="{t},{i}.0,{o}.000"),
        table("timestamp_s,input_tokens,output_tokens,prompt", row='{t},{i},{o},"a, ""b""\n{{}}\nc"'),
        "timestamp_s;input_tokens;output_tokens\n0;1.200;7\n1,500;80;1.024\n62,250;34.567;300",
        "timestamp_ms;input_tokens;output_tokens\n0;1.200;7\n1.500;80;1.024\n62.250;34.567;300",
        "timestamp_s;input_tokens;output_tokens\n0;1\u202f200;7\n1,5;80;1'024\n62,25;34 567;300",
        'timestamp_ms,input_tokens,output_tokens\n0,"1,200",7\n"1,500",80,1024\n"62,250",34567,300',
    ],
)
def test_as_spreadsheets_and_scripts_save_it(read, text):
    trace = read(text)
    assert figures(trace) == FIGURES
    assert "Skipped" not in notes(trace)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_encodings_plain_and_packed_across_pieces(read, monkeypatch, encoding, pack):
    monkeypatch.setattr(stream, "PIECE_BYTES", 201)
    text = table("timestamp_s,input_tokens,output_tokens,où", row="{t},{i},{o}," + "é" * 150).replace("\n", "\r\n")
    assert figures(read(pack(text.encode(encoding)))) == FIGURES


def test_round_thousands_are_not_taken_for_decimals(read):
    trace = read("timestamp_s,input_tokens,output_tokens\n0,2.000,5.000\n1,500,6.000")
    assert figures(trace) == ([0, 1], [2000, 500], [5, 6])
    assert "a point was read as a thousands separator" in notes(trace)
    with pytest.raises(GpuselError, match="could be 2 or 2000"):
        read("timestamp_s;input_tokens;output_tokens\n0;2.000;5\n1;3.000;6")


def test_rows_are_sorted_and_ties_keep_their_order(read):
    trace = read("timestamp_s,input_tokens,output_tokens,cached_input_tokens\n12,30,3,\n10,10,1,4\n12,20,2,20")
    assert figures(trace) == ([0, 2, 2], [10, 30, 20], [1, 3, 2])
    assert trace.cached_input_tokens.tolist() == [4, 0, 19]


def test_skipped_rows_are_counted_with_their_first_line(read):
    lines = [
        "timestamp_s,input_tokens,output_tokens,text",
        '0,10,1,"two\nlines"',
        "1,n/a,1",
        "2,10,0",
        "3,1,234,5,6",
        "4,-5,1",
        "5,10.5,1",
        "6,0,1",
        "7,1e99,1",
        "8,20,2",
        "Total,30,3",
    ]
    trace = read("\n".join(lines))
    assert figures(trace) == ([0, 8], [10, 20], [1, 2])
    skipped = {note.values["cause"]: (note.values["count"], note.values["first"]) for note in trace.notes[1:]}
    assert skipped == {
        "no_count": (4, 4),
        "no_output": (1, 5),
        "extra_cells": (1, 6),
        "no_input": (1, 9),
        "no_time": (1, 12),
    }
    assert "4 lines with a token count that is missing or cannot be one (the first is line 4)" in notes(trace)


def test_burstgpt_is_in_seconds_and_its_failures_are_left_out(read):
    trace = read(
        "Timestamp,Session ID,Elapsed time,Model,Request tokens,Response tokens,Total tokens,Log Type\n"
        "5,,3,ChatGPT,400,20,420,API log\n45,,1,GPT-4,900,0,900,API log\n125,,9,ChatGPT,30,200,230,Conversation log\n"
    )
    assert figures(trace) == ([0, 120], [400, 30], [20, 200])
    assert "1 line with no output tokens, taken to have failed (line 3)" in notes(trace)


def test_two_columns_for_one_figure_must_agree(read):
    header = "timestamp_s,input_tokens,output_tokens,prompt_tokens"
    assert figures(read(table(header, row="{t},{i},{o},{i}.0"))) == FIGURES
    assert figures(read(f"{header}\n0,5,1,\n1,,1,6"))[1] == [5, 6]
    with pytest.raises(GpuselError, match=r"'input_tokens' and 'prompt_tokens' could each be the input .*line 2"):
        read(table(header, row="{t},{i},{o},{o}"))
    with pytest.raises(GpuselError, match="'timestamp' and 'created_at' could each be the time of arrival"):
        read(table("timestamp,created_at,input_tokens,output_tokens", row="{t},9,{i},{o}"))


def test_more_cached_than_input_is_capped_and_said(read):
    trace = read("timestamp_s,input_tokens,output_tokens,cached_tokens\n0,10,1,3\n1,10,1,30")
    assert trace.cached_input_tokens.tolist() == [3, 9]
    assert "1 request from line 3 on had more cached tokens" in notes(trace)


def test_a_cell_may_hold_a_long_prompt(read):
    limit = csv.field_size_limit()
    assert (
        figures(read(table("prompt,timestamp_s,input_tokens,output_tokens", row="x" * 200_000 + ",{t},{i},{o}")))
        == FIGURES
    )
    assert csv.field_size_limit() == limit


def test_many_batches(read):
    trace = read("timestamp_s,input_tokens,output_tokens\n" + "".join(f"{n},{n + 1},2\n" for n in range(9999, -1, -1)))
    assert figures(trace) == (list(range(10_000)), list(range(1, 10_001)), [2] * 10_000)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("timestamp_s,input_tokens,output_tokens\n", "holds no requests"),
        ("timestamp_s,input_tokens,max_tokens\n0,1,2", "no column for output_tokens; it has .*'max_tokens'"),
        ("0,1,2\n1,2,3", "no column for timestamp_s, input_tokens or output_tokens"),
        (table(row="{t},hello,{o}"), "in line 2, .*'input_tokens' is 'hello'"),
        (table(row="x,{t},{i},{o}"), "line 2: every row has more cells than the header"),
        (table(times=[3, 3, 3]), "two or more different times"),
        (table() + '70,"1,1\n80,1,1', "line 5: not valid CSV"),
        (gzip.compress(table().encode(), mtime=0)[:-9], "damaged or cut short"),
        (b"PK\x03\x04rest", "Excel workbook; give a CSV"),
        (b"\x89PNG\r\n\0\0", "not a text file"),
    ],
)
def test_refusals_name_the_cause(read, content, message):
    with pytest.raises(GpuselError, match=message):
        read(content)


def test_what_is_not_a_file(tmp_path):
    for source, message in [(tmp_path, "is a directory"), (tmp_path / "no", "no such file"), ([1], "not list")]:
        with pytest.raises(GpuselError, match=message):
            read_trace(source)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_read_once_and_has_the_same_limit(tmp_path, monkeypatch):
    def through_pipe(name):
        os.mkfifo(tmp_path / name)
        threading.Thread(target=(tmp_path / name).write_text, args=[table()], daemon=True).start()
        return read_trace(tmp_path / name)

    assert figures(through_pipe("first")) == FIGURES
    monkeypatch.setattr(limits, "MAX_REQUESTS", 2)
    with pytest.raises(GpuselError, match="limit of 2 requests"):
        through_pipe("second")


def test_limits_are_checked_before_parsing(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_REQUESTS", 3)
    monkeypatch.setattr(limits, "MAX_BYTES", 1000)
    assert figures(read(table())) == FIGURES
    with pytest.raises(GpuselError, match="limit of 3 lines"):
        read(table() + '"not valid\n')
    for content in [b"\0" * 1001, gzip.compress(b"\0" * 100_000)]:
        with pytest.raises(GpuselError, match="GiB unpacked"):
            read(content)


def test_a_file_needs_no_pandas_and_importing_the_reader_no_numpy(tmp_path):
    (tmp_path / "log.csv").write_text(table())
    code = (
        "import sys; from gpusel.catalog.traces import read_trace; import gpusel.render.wording.trace;"
        "assert 'numpy' not in sys.modules; read_trace(sys.argv[1]); assert 'pandas' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", code, tmp_path / "log.csv"], check=False).returncode == 0


@pytest.mark.parametrize(
    "title", ["num_model_requests", "Requests", "request_count", "n_requests", "API calls", "count"]
)
def test_a_usage_export_is_not_read_as_single_requests(read, title):
    with pytest.raises(GpuselError, match=f"line 3: '{title}' is 20, so its rows look like sums.*`requests_per_s`"):
        read(f"timestamp_s,{title},input_tokens,output_tokens\n0,1,900,80\n60,20,26000,4000\n")


def test_a_column_that_counts_one_request_in_each_row_changes_nothing(read):
    header = "timestamp_s,input_tokens,output_tokens,requests,retry_count"
    assert figures(read(table(header, row="{t},{i},{o},1,3"))) == FIGURES


def test_a_log_of_several_models_is_said_to_be_one(read):
    header = "timestamp_s,input_tokens,output_tokens,model\n"
    rows = "0,9,1,embed\n1,900,80,llama\n2,800,70,llama\n3,700,60,llama\n"
    assert "2 models; the commonest, 'llama', has 75%" in notes(read(header + rows))
    assert "model" not in notes(read(header + rows.replace("embed", "llama")))


def test_an_output_is_the_total_less_the_input(tmp_path):
    (tmp_path / "log.csv").write_text("timestamp_s,prompt_tokens,total_tokens\n0,100,130\n1,50,55\n2,70,70\n")
    trace = read_trace(tmp_path / "log.csv")
    assert (trace.input_tokens.tolist(), trace.output_tokens.tolist()) == ([100, 50], [30, 5])
    assert "trace.from_total" in [note.code for note in trace.notes]
