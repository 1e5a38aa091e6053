"""From a question's `measurements` to the corrections that they imply."""

from gpusel.api.question import Question
from gpusel.api.words.word import Word, file_name, several
from gpusel.evidence.pilot import Pilot

PILOT = {"measurements": Word("Your own benchmark results; repeatable.", "FILE", several(file_name), None, True, True)}


def pilot(asked: Question) -> Pilot:
    return Pilot()
