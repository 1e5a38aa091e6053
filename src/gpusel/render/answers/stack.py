"""The answer of `stack`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from gpusel.advisor.software.stack import SoftwareFinding, Stack, StackRow
from gpusel.render.answer import Answer
from gpusel.render.blocks import Block, Bullets, Table
from gpusel.specs.gpu import GPU
from gpusel.specs.rule import VENDOR_NAMES
from gpusel.text import listed, plural, sentence

_MOST_LISTED = 8
_SAID = {"ready": "ready on", "porting": "needs porting on", "blocked": "blocked on"}


@dataclass(frozen=True, repr=False, kw_only=True)
class StackAnswer(Answer[StackRow]):
    _row_type = StackRow

    libraries: list[str]  # and features: the rows of the support matrix that were checked
    brought: list[str]
    unchecked: list[str]
    files: list[str]
    _vendors: dict[str, str]

    @property
    def _answered(self) -> bool:
        return any(row.verdict != "blocked" for row in self.rows)

    def _body(self) -> Iterable[Block]:
        cells = [
            (row.gpu, row.verdict + ("" if row.verified else ", unverified"), ", ".join(_causes(row)))
            for row in self.rows
        ]
        header = ("GPU", "verdict", "because of")
        shown = 3 if any(cell[2] for cell in cells) else 2
        yield Table(header[:shown], [cell[:shown] for cell in cells], text_columns=range(shown))
        yield Bullets("Findings", list(self._findings()))

    def _findings(self) -> Iterator[str]:
        """Each once, with the GPUs that it holds for."""
        holds_for: dict[SoftwareFinding, list[str]] = {}
        doubts: dict[str, list[str]] = {}
        for row in self.rows:
            for finding in row.findings:
                if finding.has_caveat:
                    holds_for.setdefault(finding, []).append(row.gpu)
            if expected := [each.library for each in row.findings if not each.has_caveat]:
                doubts.setdefault(listed(expected), []).append(row.gpu)
        for verdict in reversed(_SAID):
            for finding, gpus in holds_for.items():
                if finding.verdict == verdict:
                    source = f" Found in {finding.where}." if finding.where else ""
                    yield f"On {_which(gpus, self._vendors)}: {finding}.{source}"
        for libraries, gpus in doubts.items():
            yield f"On {_which(gpus, self._vendors)}: {libraries} should work, but no source confirms it."


def stack_answer(stack: Stack, gpus: Sequence[GPU]) -> StackAnswer:
    rows = [stack.row(gpu) for gpu in gpus]
    vendors = {gpu.id: gpu.vendor for gpu in gpus}
    return StackAnswer(
        summary=_summary(stack, rows, vendors),
        rows=rows,
        assumptions=stack.assumptions,
        notes=list(_notes(stack)),
        libraries=list(stack.needs),
        brought=list(stack.brought),
        unchecked=list(stack.unchecked),
        files=list(stack.files),
        _vendors=vendors,
    )


def _summary(stack: Stack, rows: list[StackRow], vendors: dict[str, str]) -> str:
    parts = []
    for verdict, said in _SAID.items():
        if found := [row for row in rows if row.verdict == verdict]:
            causes = list(dict.fromkeys(cause for row in found for cause in _causes(row)))
            doubtful = sum(not row.verified for row in found)
            doubt = "unverified" if doubtful == len(found) else f"{doubtful} unverified" if doubtful else ""
            why = ", ".join(filter(None, [listed(causes, most=3), doubt]))
            which = _which([row.gpu for row in found], vendors, counted=True)
            parts.append(f"{said} {which}" + (f" ({why})" if why else ""))
    text = "; ".join(parts) if stack.needs else "nothing was found that ties this software to a GPU"
    return sentence(text) + (f" {stack.gaps}." if stack.gaps else "")


def _causes(row: StackRow) -> list[str]:
    deciding = [each for each in row.findings if each.verdict == row.verdict != "ready"]
    return [each.package for each in deciding]


def _which(gpus: list[str], vendors: dict[str, str], counted: bool = False) -> str:
    if len(gpus) > 3:
        if len(gpus) == len(vendors):
            return f"all {len(gpus)} GPUs"
        vendor = vendors[gpus[0]]
        if gpus == [gpu for gpu in vendors if vendors[gpu] == vendor]:
            return f"all {len(gpus)} {VENDOR_NAMES.get(vendor, vendor)} GPUs"
        if counted:
            return plural(len(gpus), "GPU")
    return listed(gpus)


def _notes(stack: Stack) -> Iterator[str]:
    if stack.paths and stack.needs:
        yield f"Checked {listed(stack.needs)}."
    if stack.brought:
        telling = sorted(stack.brought, key=lambda name: name.startswith(("nvidia-", "lib")))
        packages = listed(telling, most=_MOST_LISTED)
        yield (
            f"These came with a framework or an engine, and tie you to no vendor: {packages}. "
            "Install that framework or engine afresh for each vendor. If your own code calls one of these packages, "
            "add it to `needs`."
        )
    if stack.unchecked:
        yield f"Not checked, since gpusel does not know them: {listed(stack.unchecked, most=_MOST_LISTED)}."
    yield from (f"Not read: {problem}." for problem in stack.unread[:_MOST_LISTED])
    if more := len(stack.unread[_MOST_LISTED:]):
        yield f"Not read: {more:,} more."
    yield "Support is as source code and docs state it, whatever your version. Nothing was tested on a GPU."
