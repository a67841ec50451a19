import pytest

from engine.session import campaigns


@pytest.fixture
def campaign_of(tmp_path, open_session):
    """Opens a campaign with this text, or an empty one, and runs these lines in it."""

    def opened(name, text=None, *lines):
        path = tmp_path / f"{name}.toml"
        if text is None:
            campaigns.create(path)
        else:
            path.write_text(text, encoding="utf-8")
        session = open_session(path)
        for line in lines:
            session.type(line)
        return session

    return opened
