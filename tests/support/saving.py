from engine.files.document import Document
from engine.schema.play import Stamp
from tests.support.table import Table


def played(text, *lines):
    """The file after each line has been saved and the file opened again."""
    for line in lines:
        table = Table(text).do(line)
        text = Document(text.encode()).bytes_for(table.campaign, Stamp("id", 1)).decode()
        assert Document(text.encode()).campaign == table.campaign
    return text
