"""A GPU as sellers describe it: `8x NVIDIA HGX H200 141GB SXM5`. What contradicts the catalog is never passed over."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gpusel.catalog import names
from gpusel.catalog.gpus import built_in_gpu, built_in_gpu_names
from gpusel.specs.gpu import GPU
from gpusel.text import listed, quoted

_LONGEST_TEXT = 400
_LONGEST_NAME = 7  # in tokens
_MEMORY_TOLERANCE = 0.08  # sellers give B200 192 GB, and B300 288
_LARGEST_CARD_GB = 450  # anything more is a node's memory

_TOKEN = re.compile(r"[a-z0-9]+(?:\.[a-z0-9]+)*")
_FORM = re.compile(
    r"\b(?:(?P<sxm>sxm\d?|hgx|dgx|oam)|(?P<pcie>pci ?e)(?! ?(?:gen|\d|nvme|switch))|(?P<nvl>nvl ?\d*))\b"
)
_MEMORY = re.compile(r"\b(\d{2,3}) ?gi?b?\b(?! ?(?:of )?(?:ram|ddr|system|host|nvme|ssd|disk|per s|ib|infini|eth|nic))")
_OTHER_PRODUCT = re.compile(
    r"\b(?:laptop|mobile|max q|workstation|mig|vgpu|fractional|half|slice|\dg\.\d+gb)\b|\b1/[248]\b"
)
_NOT_A_CARD = re.compile(
    r"\b(?:(?:sub)?total|average|\w*support|warranty|storage|network\w*|infiniband|switch\w*|cables?|install\w*|setup"
    r"|shipping|licen[cs]e\w*|maintenance|colocation|discount|deposit|fee|upgrade|add on)\b"
)
_FIRST_CLAUSE = re.compile(r".*?(?=[,;(+]|\b(?:with|w/|incl\w*)|$)")
_NODE = re.compile(
    r"\b(?:[hd]gx|node|server(?! ed| 6000)|system|platform|baseboard|instance|bare metal|standard n|bm\.)|xlarge"
)
_MAKER = r"(?:(?:nvidia|amd|instinct|tesla|geforce|hgx|dgx|gpus?) )*"


class Mention(NamedTuple):
    gpu: GPU
    cards: int | None = None  # the 8 of `8x H200`
    is_node: bool = False  # whether it names a server, as `HGX B200` may


class GpuFinder:
    def __init__(self, own_gpus: Mapping[str, GPU]) -> None:
        self._own = own_gpus
        own_names = {id_: gpu.aliases for id_, gpu in own_gpus.items()}
        self.names = names.index(built_in_gpu_names()) | names.index(own_names)
        # `a100` alone names no GPU, and still shows where one is meant.
        chips = map(_chip, built_in_gpu_names())
        self._chips = {chip for chip in chips if re.fullmatch(r"[a-z]+\d+[a-z]?", chip)}
        self._chips_in: dict[str, set[str]] = {}
        self._found: dict[str, Mention] = {}

    def find(self, text: str) -> Mention:
        if text not in self._found:
            plain = _plain(text)
            is_node = bool(_NODE.search(plain))
            if id_ := self.names.get(names.spelling(text)):
                self._found[text] = Mention(self._gpu(id_), is_node=is_node)
            else:
                self._found[text] = self._described(text, plain)._replace(is_node=is_node)
        return self._found[text]

    def chips_in(self, text: str) -> set[str]:
        if text not in self._chips_in:
            self._chips_in[text] = {chip for chip, _ in self._mentions(_plain(text))}
        return self._chips_in[text]

    def _gpu(self, id_: str) -> GPU:
        return self._own.get(id_) or built_in_gpu(id_)

    def _mentions(self, plain: str) -> list[tuple[str, str]]:
        """The chip and the words of each longest run of tokens that is a name."""
        tokens, mentions, start = _TOKEN.findall(plain), [], 0
        while start < len(tokens):
            for end in range(min(start + _LONGEST_NAME, len(tokens)), start, -1):
                key = names.spelling("".join(tokens[start:end]))
                if key in self.names or key in self._chips:
                    id_ = self.names.get(key, key)
                    chip = _chip(id_)
                    is_family = chip in self._chips and id_ not in self._own
                    mentions.append((chip if is_family else id_, " ".join(tokens[start:end])))
                    start = end - 1
                    break
            start += 1
        return mentions

    def _described(self, text: str, plain: str) -> Mention:
        mentions = self._mentions(plain)
        if not mentions:
            near = names.suggestion(text, self.names)
            raise ValueError(f"unknown GPU {quoted(text, 40)}" + (f"; {near}" if near else ""))
        if len({chip for chip, _ in mentions}) > 1:
            raise ValueError(f"{quoted(text, 40)} names several GPUs")
        first_clause = _FIRST_CLAUSE.match(plain)
        if first_clause and _NOT_A_CARD.search(first_clause[0]):
            raise ValueError(f"{quoted(text, 40)} is not a quote for a GPU")
        chip, words = mentions[0]
        family = [self._gpu(id_) for id_ in built_in_gpu_names() if _chip(id_) == chip]
        named = [self._gpu(id_) for _, each in mentions if (id_ := self.names.get(names.spelling(each)))]
        if not family:
            family = named
        fitting = [] if _OTHER_PRODUCT.search(plain) else _fitting(family, plain)
        # `H100` means the SXM card, unless the rest of the text says otherwise.
        if named_and_fitting := [gpu for gpu in named if gpu in fitting]:
            fitting = named_and_fitting[-1:]
        if not fitting:
            raise ValueError(f"{quoted(text, 40)} is not in the catalog, which has {listed(gpu.id for gpu in family)}")
        if len(fitting) > 1:
            raise ValueError(f"{quoted(text, 40)} could be {listed((gpu.id for gpu in fitting), 'or')}")
        return Mention(fitting[0], _cards(plain, words))


def _chip(gpu_id: str) -> str:
    return gpu_id.partition("-")[0]


def _plain(text: str) -> str:
    text = re.sub(r"[™®©]|\((?:tm|r)\)", " ", text[:_LONGEST_TEXT].casefold())
    text = re.sub(r"\u00d7|(?<=\d) ?\* ?(?=\w)", " x ", text)
    text = re.sub(r"[\s_\-\u2010-\u2015]+", " ", text)
    text = re.sub(r"(?<![\w.])(\d+x)(?=[a-z])", r"\1 ", text)  # 8xH100
    return re.sub(r"(?<=\d\d\d)(?=x\d|sxm|pcie|nvl)|(?<=\dx)(?=x\d)", " ", text)  # H100x8, H100SXM


def _fitting(family: Sequence[GPU], plain: str) -> list[GPU]:
    """Those of one chip's cards whose form and memory are as described."""
    forms = {match.lastgroup: match[0].replace(" ", "") for match in _FORM.finditer(plain)}
    fitting = list(family)
    if "nvl" in forms:
        fitting = [gpu for gpu in family if forms["nvl"] in _plain(gpu.name or gpu.id).split()]
    elif "sxm" in forms:
        fitting = [gpu for gpu in family if not {"pcie", "nvl"} & set(gpu.id.split("-"))]
    elif "pcie" in forms:
        # An NVL card is a PCIe card too. One that states no form, such as L40S, comes in no other.
        fitting = [gpu for gpu in family if not re.search(r"sxm|hgx|nvl\d", (gpu.name or gpu.id).lower())]
    sizes_gb = [int(size) for size in _MEMORY.findall(plain) if int(size) <= _LARGEST_CARD_GB]
    if sizes_gb:
        fitting = [gpu for gpu in fitting if any(_has_memory(gpu, size, plain) for size in sizes_gb)]
    if "pcie" in forms:
        return [gpu for gpu in fitting if gpu.id.endswith("-pcie")] or fitting
    return fitting


def _has_memory(gpu: GPU, size_gb: int, plain: str) -> bool:
    counts = [1, *map(int, re.findall(r"\b([1-9]\d?) ?x\b", plain))]
    is_alias = any(f"{size_gb}gb" in alias.lower() for alias in gpu.aliases)  # GH200's names give its CPU's memory
    return is_alias or any(abs(size_gb / count / gpu.memory_gb - 1) <= _MEMORY_TOLERANCE for count in counts)


def _cards(plain: str, words: str) -> int | None:
    """Only a count beside the name: a server's description counts its CPUs and disks too."""
    name = re.escape(words)
    patterns = (
        rf"\b(\d{{1,5}}) ?x {_MAKER}{name}",
        r"\b(\d{1,5}) ?x? ?(?:gpus?|cards?|way)\b",
        rf"{name}(?: \w+){{0,3}}?,? ?\(?(?:x ?(\d{{1,4}})\b|\b(\d{{1,2}})x\)?$)",
        rf"{name}:(\d{{1,4}})$",
        rf"^(\d{{1,4}}) {_MAKER}{name}",
    )
    for pattern in patterns:
        if match := re.search(pattern, plain):
            return int(match[match.lastindex or 1]) or None
    return None
