"""Will my software run there?"""

from gpusel.advisor.software.stack import read_stack
from gpusel.api.arguments import Arguments
from gpusel.api.options.common import COMMON
from gpusel.api.options.option import File, Files, Gpus, Names
from gpusel.api.options.software import SOFTWARE
from gpusel.errors import GpuselError
from gpusel.render.answers.stack import StackAnswer, stack_answer

OPTIONS = COMMON | SOFTWARE | {"paths": SOFTWARE["requirements"]}
OPTIONS["requirements"] = SOFTWARE["requirements"]._replace(help="The same as PATH, as recommend takes it.")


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
    arguments = Arguments(OPTIONS, locals())
    files = (*arguments["paths"], *(arguments["requirements"] or ()))
    if not files and not arguments["needs"]:
        raise GpuselError("nothing to check; give a dependency file, a folder such as `.`, or `needs=tensorrt-llm`")
    return stack_answer(read_stack(files, arguments["needs"] or ()), arguments.gpus)
