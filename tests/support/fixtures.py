"""Files that a release wrote. They are never regenerated."""

from pathlib import Path

FIXTURES = Path(__file__).parents[1] / "fixtures"
FORMAT_1 = FIXTURES / "format-1" / "campaign.toml"
SCRIPT_1 = FIXTURES / "script-1"
FOLDER_1 = FIXTURES / "folder-1"  # by 1ad1463: two campaigns, with all that it kept beside them


def holds(actual, expected):
    """Whether all that is expected is there. Later releases may add keys."""
    if isinstance(expected, dict):
        return all(key in actual and holds(actual[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(holds, actual, expected))
    return actual == expected
