import time

import pytest

from rig.wires import Wires
from tests.daemon import PATIENCE_S


@pytest.fixture
def wires():
    return Wires()


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.001)
    return True
