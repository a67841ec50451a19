"""What is on offer, and which of it is marked. In a fight, the selected row is the marked move's target."""

from engine.model.state import Campaign, Creature, Encounter
from engine.tactics import fight_offers, moves, quest_offers
from engine.tactics.offer import Offer
from engine.tactics.offers import offers
from engine.wording.outlook import outlook
from tui.state.selection import Selection, encounters_on_offer, offers_pane

_NOWHERE = Campaign("")
_OWN_HERO = Offer("hero", "A hero of your own", "hero", "opens the form for a new hero")


class Offers:
    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        self._campaign = _NOWHERE
        self._usual: list[Offer] = []
        self._moment: object = None
        self._aim: int | None = None  # the usual target, which the selection follows until it is moved
        self._picked: tuple[str, ...] = ()
        self._trait = ""
        self._aimed: tuple[object, list[Offer]] = None, []

    def follow(self, campaign: Campaign) -> None:
        """A new turn or a new room brings the mark, the target and the focus back to the usual."""
        self._campaign, self._usual, self._aimed = campaign, _with_the_form(offers(campaign)), (None, [])
        fight, pane = campaign.fight, offers_pane(campaign)
        turn = (fight.round, fight.active) if fight else (pane, campaign.room)
        moment = turn, campaign.questions, campaign.escapes, fight and fight.active in fight.acted
        aim = next(filter(None, map(_row_of, self._usual)), None)
        if moment != self._moment:
            self.unpick()
            self._selection.pane = pane or self._selection.pane
        if aim and (moment != self._moment or self._selection.row == self._aim):
            self._selection.select(campaign, aim)
        self._moment, self._aim = moment, aim

    @property
    def listed(self) -> list[Offer]:
        """Each move is turned on the selected row, if that is someone whom it is for."""
        state = self._selection.row, self._picked, self._trait
        if self._aimed[0] != state:
            self._aimed = state, [self._as_picked(one) for one in self._usual]
        return self._aimed[1]

    @property
    def marked(self) -> Offer | None:
        """What Enter would do."""
        listed = self.listed
        chosen = (one for one in encounters_on_offer(self._campaign) if one.name == self._selection.row)
        is_asked = self._campaign.questions or self._campaign.offered
        if (encounter := next(chosen, None)) and encounter.monsters and not is_asked:
            return quest_offers.to_start(encounter)
        return next((one for one in listed if one.key == self._picked), listed[0] if listed else None)

    @property
    def targets(self) -> list[Creature]:
        """Of the marked move."""
        marked = self.marked
        return self._targets_of(marked) if marked else []

    @property
    def traits(self) -> tuple[str, ...]:
        """Those that could be added to the marked roll."""
        return outlook(self._campaign.rules, marked).traits if (marked := self.marked) else ()

    @property
    def encounter(self) -> Encounter | None:
        """The one that Enter would start or walk into."""
        ahead, campaign = (marked := self.marked) and marked.leads_to, self._campaign
        is_beaten = marked and marked.kind == "go" and ahead and ahead.name in campaign.played
        return ahead if ahead and ahead.monsters and not (campaign.monsters or is_beaten) else None

    def on(self, *targets: Creature) -> Offer | None:
        """The marked move, or else the first that takes a target, on just these. A weapon takes one."""
        for one in filter(None, (self.marked, *self.listed)):
            if one.actor and one.move and one.move.at:
                is_too_many = len(targets) > 1 and one.move.verb == "attack"
                return None if is_too_many else fight_offers.of_move(one.actor, one.move, *targets, trait=one.trait)
        return None

    def pick(self, offer: Offer) -> None:
        if offer.key != self._picked:
            self._picked, self._trait = offer.key, ""
        self._selection.pane = offers_pane(self._campaign) or self._selection.pane
        self._selection.row = _row_of(offer) or self._selection.row

    def unpick(self) -> None:
        self._picked, self._trait = (), ""

    def pick_another(self, step: int) -> None:
        if (marked := self.marked) in (listed := self.listed):
            self.pick(listed[(listed.index(marked) + step) % len(listed)])

    def pick_target(self, step: int) -> None:
        ids, marked = [one.id for one in self.targets], self.marked
        if marked and marked.target:
            self._selection.row = ids[(ids.index(marked.target.id) + step) % len(ids)]

    def pick_creature(self, creature: int) -> bool:
        """As a target, or as the answer to a question. False if it is neither."""
        answers = [one for one in self.listed if one.kind == "choose" and one.target and one.target.id == creature]
        if not (answers or any(one.id == creature for one in self.targets)):
            return False
        self._selection.row = creature
        if marked := answers[0] if answers else self.marked:
            self.pick(marked)
        return True

    def add_trait(self) -> None:
        """The next of them and, after the last, none."""
        if (marked := self.marked) and (traits := ("", *self.traits))[1:]:
            self._picked, self._trait = marked.key, traits[(traits.index(marked.trait) + 1) % len(traits)]

    def _targets_of(self, offer: Offer) -> list[Creature]:
        actor, move = offer.actor, offer.move
        return moves.targets_for(self._campaign, actor, move) if actor and move and move.at else []

    def _as_picked(self, offer: Offer) -> Offer:
        if not (offer.actor and offer.move and offer.target):
            return offer
        target = next((one for one in self._targets_of(offer) if one.id == self._selection.row), offer.target)
        trait = self._trait if offer.key == self._picked else ""
        is_as_it_was = target is offer.target and not trait
        return (
            offer
            if is_as_it_was
            else fight_offers.at_full_reach(self._campaign, offer.actor, offer.move, target, trait)
        )


def _with_the_form(usual: list[Offer]) -> list[Offer]:
    """Only the screen has it to offer. It follows the first of the ready-made heroes."""
    at = next((at for at, one in enumerate(usual, 1) if one.kind == "hero"), 0)
    return [*usual[:at], _OWN_HERO, *usual[at:]] if at else usual


def _row_of(offer: Offer) -> int | None:
    """Whom it is aimed at, or chooses."""
    return offer.target.id if offer.target and (offer.move is None or offer.move.at) else None
