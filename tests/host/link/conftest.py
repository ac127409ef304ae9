import random

import pytest

from sightstick.link import connect
from tests.support.cable import Cable, FarEnd


@pytest.fixture(autouse=True)
def seeded_request_ids(monkeypatch):
    monkeypatch.setattr("secrets.randbits", random.Random(0).getrandbits)


@pytest.fixture
def far_end(tmp_path):
    return FarEnd(tmp_path / "data")


@pytest.fixture
def stick(far_end):
    return connect(Cable(far_end))
