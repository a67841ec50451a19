from tests.support.table import CAMPAIGN

MAZE = (
    CAMPAIGN
    + """
[[encounters]]
name = "Door"
read_aloud = "A black door."
notes = "Oil would help."
exits = [{ to = "Hall", needs = "Wheel" }, "Yard"]
treasure = ["40 gold", { name = "Frostbite", kind = "axe" }, "helm", "Sleep"]

[[encounters.challenges]]
name = "Wheel"
trait = "Courage"
success = "It opens."
critical = { gives = { name = "Lute of Confidence", trait = "Courage" } }
fumble = { text = "It spins back.", damage = "1d12", monsters = ["Orc"] }

[[encounters]]
name = "Yard"
monsters = [{ kind = "Orc", count = 2 }, { kind = "Ghost", hidden = true }]
treasure = ["10 gold"]
xp = 50
exits = [{ to = "Hall", one_way = true, secret = true }]

[[encounters]]
name = "Hall"
boss = true

[[encounters.challenges]]
name = "Pit"
trap = true
failure = { damage = 5, condition = { name = "Bruised", pr = -1 }, mazes = 9, resisted_by = "Courage" }
"""
)
