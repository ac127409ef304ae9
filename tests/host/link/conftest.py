import pytest

from sightstick.link import connect
from tests.support.cable import Cable, FarEnd


@pytest.fixture
def far_end(tmp_path):
    return FarEnd(tmp_path / "data")


@pytest.fixture
def stick(far_end):
    return connect(Cable(far_end))
