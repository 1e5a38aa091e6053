"""The predicates of data/rules.yaml: which rules fire for a GPU and a way of using it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from gpusel.catalog.rules import rule_file
from gpusel.specs.finding import Finding
from gpusel.specs.gpu import GPU
from gpusel.specs.precision import RATE_OF, Precision, Support
from gpusel.specs.rule import PLATFORM_NAMES, PLATFORM_OF, Effect, Experience
from gpusel.text import dollars, in_years, listed, plural

if TYPE_CHECKING:
    from gpusel.advisor.software.stack import SoftwareFinding, Stack

LARGE_CLUSTER_GPUS = 100
DEFAULT_YEARS = 3


class Case(NamedTuple):
    """Without the sizes, only the rules that do not depend on them fire. Every block is among those."""

    gpu: GPU
    task: Literal["serve", "train"]
    precision: Precision
    support: Support
    gpu_count: int | None = None
    tp: int | None = None
    devices_per_replica: int | None = None
    power_capped: bool = False


class Ruling(NamedTuple):
    id: str
    effect: Effect
    reason: str
    usd_once: float = 0

    @property
    def finding(self) -> Finding:
        return Finding("ranking.ruling", ruling=self)


@dataclass(frozen=True)
class Rulebook:
    """What the user said about their software and their team."""

    stack: "Stack | None" = None
    team_experience: Experience | None = None
    porting_usd: float | None = None
    years: float = DEFAULT_YEARS
    prefer_vendor: str | None = None

    def rulings(self, case: Case) -> list[Ruling]:
        """Blocks first, then costs, then warnings."""
        findings = self.stack.findings(case.gpu) if self.stack else []
        fired = [*_software(self, case.gpu, findings), *_switching(self, case.gpu, findings)]
        fired += card_rulings(case.gpu)
        fired += [ruling for predicate in _OF_THE_CASE for ruling in predicate(case)]
        return sorted(fired, key=lambda ruling: ("block", "cost", "warn").index(ruling.effect))

    def blocks(self, case: Case) -> list[Finding]:
        return [ruling.finding for ruling in self.rulings(case) if ruling.effect == "block"]

    def porting_for(self, gpu: GPU) -> float:
        """What moving to this GPU is charged, once."""
        findings = self.stack.findings(gpu) if self.stack else []
        return sum(ruling.usd_once for ruling in _switching(self, gpu, findings))

    @property
    def experience(self) -> Experience | None:
        """A switching cost implies a platform to leave: the one that the stack is built for, or CUDA."""
        if self.team_experience or not self.porting_usd:
            return self.team_experience
        return (self.stack and self.stack.platform) or "cuda"

    @property
    def assumptions(self) -> dict[str, Any]:
        given = {
            "team_experience": self.experience,
            "porting_usd": self.porting_usd,
            "years": self.years if self.porting_usd else None,
            "prefer_vendor": self.prefer_vendor,
        }
        return (self.stack.assumptions if self.stack else {}) | {
            name: value for name, value in given.items() if value is not None
        }


NO_RULES = Rulebook()


def _fire(id_: str, **fields: object) -> Ruling:
    rule = rule_file().rules[id_]
    return Ruling(id_, rule.effect, rule.reason.format(**fields))


def card_rulings(gpu: GPU) -> Iterator[Ruling]:
    """What holds for a card however it is used."""
    if gpu.is_announced:
        yield _fire("announced-only")
    if gpu.product_line == "geforce":
        yield _fire("geforce-licence")


def _software(book: Rulebook, gpu: GPU, findings: "list[SoftwareFinding]") -> Iterator[Ruling]:
    unverified = []
    for finding in findings:
        if finding.verdict == "blocked":
            yield _fire("missing-hardware" if finding.is_hardware else "missing-software", finding=finding)
        elif finding.verdict == "porting":
            yield _fire("needs-porting", finding=finding)
        elif finding.has_caveat:
            yield _fire("software-caveat", finding=finding)
        elif not finding.verified:
            unverified.append(finding.library)
    if unverified:
        yield _fire("software-unverified", libraries=listed(unverified))
    if book.stack and book.stack.presumed and PLATFORM_OF.get(gpu.vendor) != (book.stack.platform or "cuda"):
        yield _fire("frozen-environment", packages=plural(len(book.stack.presumed), "package"))
    if book.stack and book.stack.gaps:
        yield _fire("unchecked-packages", what=book.stack.gaps)


def _switching(book: Rulebook, gpu: GPU, findings: "list[SoftwareFinding]") -> Iterator[Ruling]:
    """`porting_usd` is charged once at most, whatever the number of reasons to charge it."""
    must_port = any(finding.verdict == "porting" and not finding.optional for finding in findings)
    knows = book.experience
    leaves = PLATFORM_NAMES[knows] if knows and knows != "both" and knows != PLATFORM_OF.get(gpu.vendor) else None
    if book.porting_usd is None:
        if must_port:
            yield _fire("porting-unpriced")
        elif leaves:
            yield _fire("team-experience", platform=leaves)
    elif book.porting_usd and (must_port or leaves):
        yield _fire(
            "porting-cost" if must_port else "switching-cost",
            platform=leaves,
            usd=dollars(book.porting_usd),
            years=in_years(book.years),
        )._replace(usd_once=book.porting_usd)
    elif book.porting_usd and knows == "both" and not book.stack:
        yield _fire("nothing-to-switch")


def _formats(case: Case) -> Iterator[Ruling]:
    # INT4 is unpacked to 16 bits on every GPU, which tells none of them apart.
    slowed = case.support == "weight_only" and RATE_OF[case.precision] != "bf16"
    if case.support == "unsupported" or (slowed and case.task == "train"):
        lacks = "hardware" if case.task == "train" else "kernel"
        yield _fire("missing-format", task=case.task, precision=case.precision, lacks=lacks)
    elif slowed:
        yield _fire("weight-only", precision=case.precision)
    elif case.task == "train" and case.precision == "fp8" and not _uses_cuda(case.gpu):
        yield _fire("fp8-training")


def _links(case: Case) -> Iterator[Ruling]:
    gpu = case.gpu
    if gpu.link_topology == "full_mesh" and case.tp and gpu.devices_per_card < case.tp < gpu.link_domain:
        yield _fire("mesh-links", tp=case.tp, used=case.tp - 1, links=gpu.link_domain - 1)
    spans_nodes = (case.devices_per_replica or 0) > gpu.island_devices
    if spans_nodes and case.task == "serve":
        yield _fire("replica-spans-nodes")
    if (case.gpu_count or 0) >= LARGE_CLUSTER_GPUS and not _uses_cuda(gpu):
        coupled = spans_nodes or case.task == "train"
        yield _fire("large-cluster" if coupled else "large-fleet", threshold=LARGE_CLUSTER_GPUS)


def _power(case: Case) -> Iterator[Ruling]:
    if case.power_capped:
        yield _fire("power-cap")


def _uses_cuda(gpu: GPU) -> bool:
    return PLATFORM_OF.get(gpu.vendor) == "cuda"


_OF_THE_CASE: tuple[Callable[[Case], Iterator[Ruling]], ...] = (_formats, _links, _power)
