import pytest

from proxy.bedrock.versions import KNOWN
from tests.bedrock.filters.dialogue import Dialogue


@pytest.fixture(params=sorted(KNOWN))
def d(request):
    return Dialogue(request.param)
