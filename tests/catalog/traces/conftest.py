import pytest

from gpusel.catalog.traces import read_trace


@pytest.fixture
def read(tmp_path):
    """Saves text or bytes, and reads them as a trace."""

    def save_and_read(content):
        path = tmp_path / "log"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_trace(path)

    return save_and_read
