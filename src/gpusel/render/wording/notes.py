"""Findings as an answer's notes, and as the text fields of its rows."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any, Literal

from gpusel.advisor.money.candidate import RuledOut
from gpusel.catalog.rules import rule_file
from gpusel.render.wording import worded
from gpusel.specs.finding import Explained, Finding, Remark, RowT
from gpusel.specs.results import Rejection
from gpusel.text import sentence

Topic = Literal["", "launch", "risk", "prices"]

_TAG = re.compile(r" \[([\w-]+)\]")


class Note(str):
    """A note that knows what it is about, so that a plan or a report can pick among an answer's notes."""

    gpus: tuple[str, ...] = ()  # empty where it holds whichever GPU is chosen
    remark: str = ""  # what it says of each, where it starts with a list of them
    topic: Topic = ""

    @classmethod
    def about(cls, text: str, *gpus: str, topic: Topic = "") -> "Note":
        note = cls(text)
        note.gpus, note.topic = gpus, topic
        return note

    @classmethod
    def of(cls, text: str) -> "Note":
        return text if isinstance(text, cls) else cls(text)

    @classmethod
    def for_each(cls, remark: str, *gpus: str, topic: Topic = "") -> "Note":
        note = cls.about(f"{', '.join(gpus)}: {remark}.", *gpus, topic=topic)
        note.remark = remark
        return note

    def only_for(self, wanted: Collection[str]) -> "Note | None":
        """None if it is only about other GPUs."""
        kept = [gpu for gpu in self.gpus if gpu in wanted]
        if self.gpus and not kept:
            return None
        return self.for_each(self.remark, *kept, topic=self.topic) if self.remark else self


def notes_of(findings: Iterable[Finding]) -> list[Note]:
    """A finding that has a value `gpu` is about that GPU alone."""
    notes = []
    for finding in findings:
        gpus = [finding.values["gpu"]] if "gpu" in finding.values else []
        notes.append(Note.about(worded(finding), *gpus, topic=topic_of(finding, "")))
    return notes


def merged(remarks: Iterable[Remark], gpu_count: int, topic: Topic = "") -> list[Note]:
    """One note for each finding. One that is true of all `gpu_count` GPUs names none."""
    holds_for: dict[Finding, dict[str, None]] = {}
    for remark in remarks:
        holds_for.setdefault(remark.finding, {})[remark.gpu] = None
    notes = []
    for finding, gpus in holds_for.items():
        if len(gpus) == gpu_count:
            notes.append(Note.about(sentence(worded(finding)), topic=topic_of(finding, topic)))
        else:
            notes.append(Note.for_each(worded(finding), *gpus, topic=topic_of(finding, topic)))
    return notes


def caution_notes(rows: Sequence[Explained[Any]]) -> list[Note]:
    return merged(
        [Remark(explained.row.gpu, caution) for explained in rows for caution in explained.cautions], len(rows), "risk"
    )


def doubt_notes(doubts: Iterable[Remark], gpu_count: int) -> list[Note]:
    return merged(
        [Remark(doubt.gpu, Finding("serving.wider_range", doubt=doubt.finding)) for doubt in doubts], gpu_count
    )


def topic_of(finding: Finding, otherwise: Topic) -> Topic:
    return "launch" if finding.topic == "launch" else otherwise


def worded_row(explained: Explained[RowT]) -> RowT:
    lists = {
        "reasons": [*explained.reasons, *explained.cautions],
        "doubts": explained.doubts,
        "remedies": explained.remedies,
    }
    texts: dict[str, object] = {name: tuple(map(worded, findings)) for name, findings in lists.items() if findings}
    if explained.causes:
        texts["reason"] = _reason(explained.causes)
    return explained.row.model_copy(update=texts) if texts else explained.row


def reasons_by_gpu(ruled_out: Iterable[RuledOut]) -> dict[str, str]:
    return {out.gpu: _reason(out.causes) for out in ruled_out}


def rejections_of(ruled_out: Iterable[RuledOut]) -> list[Rejection]:
    return [Rejection(gpu=gpu, reason=reason) for gpu, reason in reasons_by_gpu(ruled_out).items()]


def without_tags(text: str) -> str:
    """Without the ids of rules, which only those who look a rule up need."""
    return _TAG.sub(lambda tag: "" if tag[1] in rule_file().rules else tag[0], text)


def _reason(causes: Iterable[Finding]) -> str:
    return "; ".join(map(worded, causes))
