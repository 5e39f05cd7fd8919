import pytest


@pytest.fixture(autouse=True, scope="session")
def receipts_of_their_own(tmp_path_factory):
    """The tests' writes leave nothing in the user's state folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield
