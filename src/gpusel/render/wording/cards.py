"""What to tell a reader about a card, however it is used."""

from collections.abc import Sequence

from gpusel.advisor.rules import card_rulings
from gpusel.render.wording import worded
from gpusel.specs.gpu import GPU
from gpusel.text import by_text, listed


def card_notes(gpus: Sequence[GPU]) -> list[str]:
    reasons = by_text((gpu.id, worded(ruling.finding)) for gpu in gpus for ruling in card_rulings(gpu))
    return [f"{listed(ids)}: {reason}." for reason, ids in reasons.items()]
