from pathlib import Path

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1" / "campaign.toml"
