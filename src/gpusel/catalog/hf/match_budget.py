"""One limit on all the matching for a config, since a stranger's patterns and layers multiply."""

import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from regex import Pattern

_MAX_STEPS = 1_500_000
_MAX_REGEX_S = 2.0
_TOO_MUCH = "its lists of modules are past the limit of what gpusel will match"


class MatchBudget:
    def __init__(self) -> None:
        self.steps = _MAX_STEPS
        self.regex_s = _MAX_REGEX_S

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise ValueError(_TOO_MUCH)

    def matches(self, pattern: "Pattern[str]", text: str) -> bool:
        """As `re.match`. A pattern can backtrack for hours, which only a timeout stops."""
        self.spend(1)
        start = time.process_time()
        try:
            return pattern.match(text, timeout=max(self.regex_s, 0)) is not None
        except TimeoutError:
            raise ValueError(_TOO_MUCH) from None
        finally:
            self.regex_s -= time.process_time() - start
