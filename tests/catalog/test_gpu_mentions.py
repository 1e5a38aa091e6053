import pytest

from gpusel.catalog.gpu_mentions import GpuFinder
from gpusel.catalog.lookup import built_in_catalog

find = GpuFinder({}).find


@pytest.mark.parametrize(
    ("text", "gpu", "cards"),
    [
        ("H200 141GB", "h200-sxm", None),
        ("NVIDIA HGX B200", "b200", None),
        ("B200 192GB", "b200", None),
        ("H100 SXM5 80GB", "h100-sxm", None),
        ("H100 80GB PCIe", "h100-pcie", None),
        ("H100 94GB", "h100-nvl", None),
        ("H100 with NVLink", "h100-sxm", None),
        ("H200 PCIe", "h200-nvl", None),
        ("A100 SXM4 40 GB", "a100-40gb", None),
        ("L40S PCIe 48GB", "l40s", None),
        ("AMD Instinct™ MI325X", "mi325x", None),
        ("NVIDIA® RTX 6000 Ada Generation", "rtx-6000-ada", None),
        ("RTX PRO 6000 Blackwell 96GB", "rtx-pro-6000-server", None),
        ("GB200 NVL72 rack", "gb200", None),
        ("8x H200", "h200-sxm", 8),
        ("8\u00d7H200", "h200-sxm", 8),
        ("8xMI300X", "mi300x", 8),
        ("MI300X x8", "mi300x", 8),
        ("H100x4", "h100-sxm", 4),
        ("H100:2", "h100-sxm", 2),
        ("H100 (8x)", "h100-sxm", 8),
        ("HGX B200 8-GPU", "b200", 8),
        ("4 x A100 (320GB)", "a100-80gb", 4),
        ("XE9680, 2x Xeon 8480, 8x NVIDIA H200 141GB, 256GB RAM, 4x 400G NIC", "h200-sxm", 8),
    ],
)
def test_a_description_gives_the_gpu_and_its_count(text, gpu, cards):
    mention = find(text)
    assert (mention.gpu.id, mention.cards) == (gpu, cards)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A100", "could be a100-80gb or a100-40gb"),
        ("A100 80GB PCIe", "not in the catalog"),
        ("GH200 144GB", "not in the catalog"),
        ("RTX 4090 48GB", "not in the catalog"),
        ("RTX 5090 Laptop", "not in the catalog"),
        ("H100 MIG 1g.10gb", "not in the catalog"),
        ("GB200 NVL4", "not in the catalog"),
        ("H100/H200", "several GPUs"),
        ("3yr ProSupport for H200 nodes", "not a quote for a GPU"),
        ("Subtotal H200", "not a quote for a GPU"),
        ("L40", "did you mean l40s"),
        ("MI300A", "unknown GPU"),
    ],
)
def test_what_is_vague_or_another_product_is_never_taken_for_a_near_one(text, message):
    with pytest.raises(ValueError, match=message):
        find(text)


def test_every_gpu_is_found_by_its_product_name_among_other_words():
    for gpu in built_in_catalog().gpus():
        assert find(f"8x {gpu.name}, Dallas").gpu.id == gpu.id


def test_a_users_own_gpu_is_found_beside_the_one_it_is_based_on():
    mine = built_in_catalog().gpu("h200").replace(id="h200-liquid", aliases=())
    assert GpuFinder({mine.id: mine}).find("8x H200 liquid 141GB").gpu is mine
