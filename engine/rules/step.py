"""One command's progress from a state to the next."""

from typing import Any

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.dice.formulas import Formula
from engine.dice.source import Dice, FaceNeeded, Purpose
from engine.model.actions import Action
from engine.model.events import Event, Thrown
from engine.model.state import Campaign, Creature, Fight


class Step:
    """Holds the newest state and the events so far. A refusal just throws the step away.

    With unseen dice the rules do just the same, but need not show their working or tell of routine events.
    """

    # Most steps leave these as they are, and a forecast makes a great many.
    attempts: tuple[Any, ...] = ()  # the rolls against a RONA that it has made
    made: tuple[int, ...] = ()
    made_as: tuple[str, ...] = ()
    _settled: tuple[tuple[str, Any], ...] = ()

    def __init__(self, campaign: Campaign, dice: Dice, asked: Action) -> None:
        self.campaign = campaign
        self.dice = dice
        self.asked = asked
        self.is_seen = dice.are_seen
        self.events: list[Event] = []

    def __getitem__(self, creature_id: int) -> Creature:
        try:
            return self.campaign.creatures[creature_id]
        except KeyError:
            raise Illegal("Someone that it names is not there.") from None

    @property
    def action(self) -> Action:
        """As it turned out. Applied to the same state with its own dice, it does the same again."""
        args = self.asked.args | dict(self._settled)
        return Action(self.asked.verb, args, tuple(self.dice.throws), self.made, self.made_as)

    @property
    def fight(self) -> Fight:
        if self.campaign.fight is None:
            raise Illegal("No fight is on. Begin one with start.", instead="start")
        return self.campaign.fight

    def require_living(self, *creature_ids: int, advice: str = "") -> None:
        for creature in map(self.__getitem__, creature_ids):
            if creature.dead:
                raise Illegal(f"{creature.label} is dead. {advice}".strip(), instead=f"revive {creature.handle}")

    def settle(self, **args: Any) -> None:
        """Record what the rule chose for itself, such as the weapon in hand, as arguments of the action."""
        self._settled += tuple(args.items())

    def new_id(self, what: str) -> int:
        """A replay gives newcomers the ids that they had, so that later actions still find them."""
        earlier = self.asked.made[len(self.made) :]
        is_free = earlier and earlier[0] and earlier[0] not in self.campaign.creatures
        self.made += (earlier[0] if is_free else self.campaign.last_id + 1,)
        self.made_as += (what,)
        self.campaign = replace(self.campaign, last_id=max(self.campaign.last_id, self.made[-1]))
        return self.made[-1]

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def update(self, **fields: Any) -> None:
        self.campaign = replace(self.campaign, **fields)

    def update_fight(self, **fields: Any) -> None:
        self.campaign = replace(self.campaign, fight=replace(self.fight, **fields))

    def change(self, creature_id: int, **fields: Any) -> Creature:
        creatures = self.campaign.creatures.copy()
        creatures[creature_id] = changed = replace(creatures[creature_id], **fields)
        self.campaign = replace(self.campaign, creatures=creatures)
        return changed

    def throw(self, formula: Formula, purpose: Purpose, *, spare_die: bool = False) -> int:
        """Sum plain dice. A spare die is one more of the first sort, with the lowest dropped."""
        if not formula.terms:
            return formula.bonus
        if not self.is_seen and formula.is_plain:
            faces = self.dice.roll(formula.terms[0].number + spare_die, formula.terms[0].sides, purpose)
            return sum(faces) - (min(faces) if spare_die else 0) + formula.bonus
        given = self.dice.total(Formula(formula.terms).span, purpose) if self.dice.may_hold_a_total else None
        if given is not None:
            self.tell(Thrown(purpose.words, str(formula), (), given + formula.bonus))
            return given + formula.bonus
        typed_before, total = self.dice.typed_so_far, formula.bonus
        faces = []
        dropped: list[int] = []
        for term in formula.terms:
            spare = spare_die and term.number > 0
            spare_die &= not spare
            try:
                rolled = self.dice.roll(abs(term.number) + spare, term.sides, purpose)
            except FaceNeeded as need:
                need.totals = formula.span
                raise
            places = term.dropped(rolled) if spare or term.keep else []
            total += (sum(rolled) - sum([rolled[at] for at in places])) * (1 if term.number > 0 else -1)
            dropped += [len(faces) + at for at in sorted(places)]
            faces += rolled
        typed = self.dice.typed_so_far - typed_before
        self.tell(Thrown(purpose.words, str(formula), tuple(faces), total, tuple(dropped), typed))
        return total
