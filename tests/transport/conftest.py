import pytest

from tests.transport.rig import Rig


@pytest.fixture
def rig(caplog):
    rig = Rig()
    yield rig
    rig.stop()
    assert not rig.errors
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture(params=["raknet", "nethernet"])
def transport(request):
    return request.param
