"""Will my software run there?"""

from gpusel.advisor.software.stack import read_stack
from gpusel.api.question import Question
from gpusel.api.words.common import COMMON
from gpusel.api.words.software import SOFTWARE
from gpusel.api.words.word import File, Files, Gpus, Names
from gpusel.errors import GpuselError
from gpusel.render.answers.stack import StackAnswer, stack_answer

WORDS = COMMON | SOFTWARE | {"paths": SOFTWARE["requirements"]}
WORDS["requirements"] = SOFTWARE["requirements"]._replace(help="The same as PATH, as recommend takes it.")


def stack(
    *paths: File,
    needs: Names | None = None,
    requirements: Files | None = None,
    gpu: Gpus | None = None,
    vendor: Names | None = None,
    catalog: File | None = None,
) -> StackAnswer:
    """Says for each GPU whether your software is ready, needs porting or is blocked, and what replaces it.

    Dependency files and folders are only read: nothing is run, installed or fetched.
    """
    asked = Question(WORDS, locals())
    files = (*asked["paths"], *(asked["requirements"] or ()))
    if not files and not asked["needs"]:
        raise GpuselError(
            "nothing to check; give a dependency file, a folder such as `.`, or needs such as tensorrt-llm"
        )
    return stack_answer(read_stack(files, asked["needs"] or ()), asked.gpus)
