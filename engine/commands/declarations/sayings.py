"""Other ways in which people say things, each with the command that it stands for.

They are tried in order, and only on a line that is no command as it stands. The command that comes
out is parsed like any other, so a saying can never do what a typed line could not. `a|b` is either
word, `(a)` may be left out, and `engine/commands/rewording.py` says what each {blank} takes. An
empty command refuses the line.
"""

_STRIKE = (
    "hit|hits|strike|strikes|stab|stabs|slash|slashes|smash|smashes|bash|bashes|bite|bites|claw|claws|charge|charges"
    "|whack|whacks|club|clubs|maul|mauls|chop|chops|cut|cuts"
)

SAYINGS = (
    # Blows. "Hit for 9" reports a blow that was rolled at the table.
    ("hit {who} for {amount} {rest}", "damage {who} for {amount} {rest}"),
    ("{armed} hit|hits {whom} for {amount} {rest}", ""),  # plain damage would leave out its poison or its effect
    ("{who} hit|hits {whom} for {amount} {rest}", "damage {whom} for {amount} {rest}"),
    (_STRIKE + " {whom} {rest}", "attack on {whom} {rest}"),
    ("{who} " + _STRIKE + "|vs|>|-> {whom} {rest}", "attack {who} on {whom} {rest}"),
    ("{who} goes|go|swings|swing|lunges for|at|after {whom} {rest}", "attack {who} on {whom} {rest}"),
    (
        "{who} swings|swing|throws|throw|fires|shoots {text} at {whom} {rest}",
        "attack {who} on {whom} with {text} {rest}",
    ),
    ("swing|throw|fire|shoot {text} at {whom} {rest}", "attack on {whom} with {text} {rest}"),
    ("shoot (at) {whom} with {text}", "attack on {whom} with {text}"),
    ("shoot (at) {whom} {rest}", "attack on {whom} with bow {rest}"),
    ("{who} shoots|shoot (at) {whom} with {text}", "attack {who} on {whom} with {text}"),
    ("{who} shoots|shoot (at) {whom} {rest}", "attack {who} on {whom} with bow {rest}"),
    ("punch|kick {whom} {rest}", "attack on {whom} with hands {rest}"),
    ("{who} punches|kicks {whom} {rest}", "attack {who} on {whom} with hands {rest}"),
    ("attack {whom} with {who}", "attack {who} on {whom}"),
    ("roll maim|maiming (table) (on|for) {who}", "maim {who}"),
    # Spells
    ("{who} (uses|use) {spell} {rest}", "cast {who} {spell} {rest}"),
    ("(use) {spell} {whom} {rest}", "cast {spell} on {whom} {rest}"),
    ("(use) {spell} on|at {text}", "cast {spell} on {text}"),
    ("{who} heals {whom} (for) {amount} (hp)", 'cast {who} "Instant Heal" on {whom} for {amount}'),
    ("{who} heals {whom}", 'cast {who} "Instant Heal" on {whom}'),
    # Numbers
    ("{amount} (damage|dmg) to|on {who} {rest}", "damage {who} for {amount} {rest}"),
    ("{who} {less} (hp)", "damage {who} for {less}"),
    ("{who} {more} (hp)", "heal {who} for {more}"),
    ("{less} (hp) (to) {who}", "damage {who} for {less}"),
    ("{more} (hp) (to) {who}", "heal {who} for {more}"),
    ("{who} loses|lose {amount} (hp)", "damage {who} for {amount}"),
    ("{who} gains|gets|heal {amount} hp", "heal {who} for {amount}"),
    ("{who} loses|spends|uses {amount} sp", "set {who} sp -{amount}"),
    ("{who} loses|spends|uses {amount} spell points", "set {who} sp -{amount}"),
    ("{who} gains|gets|regains {amount} sp", "set {who} sp +{amount}"),
    ("{who} {field} {text}", "set {who} {field} {text}"),
    ("(set) {field} {who} {text}", "set {who} {field} {text}"),
    # Checks
    ("{who} escapes|escape (check|roll) {rest}", "escape {who} {rest}"),
    ("{who} tries to escape|break (out|free) (of|from) (the) (maze|illusion)", "escape {who}"),
    ("escape check|roll (for) {who} {rest}", "escape {who} {rest}"),
    ("{unmazed} tries|try|attempts to {text}", "check {unmazed} to {text}"),
    ("{who} (makes|make|rolls|roll) (a|an) {text} check|roll {rest}", "check {who} {text} {rest}"),
    ("{who} rolls|roll|saves|save vs|against|rona {text}", "check {who} vs {text}"),
    ("{who} rolls|roll (for) {word} {rest}", "check {who} {word} {rest}"),
    ("{who} rona {text}", "check {who} vs {text}"),
    ("secret check {text}", "check {text}"),
    ("party|group check {rest}", "check party {rest}"),
    ("(roll) {text} check (for|on) {who} {rest}", "check {who} {text} {rest}"),
    ("roll (for) {word} for {who} {rest}", "check {who} {word} {rest}"),
    ("roll rona|check {text}", "check {text}"),
    ("roll|test|save {hero} {text}", "check {hero} {text}"),
    ("test {text}", "check {text}"),
    (
        "check {trait} {rest}",
        "check {actor} trait {trait} {rest}",
    ),  # with a monster selected, a trait is for the hero who is acting
    # Conditions
    ("{who} is|are|gets|get (now) mazed (,) (at|rona) {text}", "maze {who} vs {text}"),
    ("{who} (is|are) no longer {text}", "clear {who} {text}"),
    ("{who} (is|are|gets|get|becomes) (now) {state} {rest}", "condition {who} {state} {rest}"),
    ("{who} falls|fall|trips (over|down|prone)", "condition {who} Fallen"),
    ("{who} (is|gets) knocked down|over", "condition {who} Fallen"),
    ("knock down|over {who}", "condition {who} Fallen"),
    ("{who} stands|gets up", "clear {who} Fallen"),
    ("{stating} {who} {rest}", "condition {who} {stating} {rest}"),
    ("{unstating} {who}", "clear {who} {unstating}"),
    ("apply|add|put {state} to|on {who} {rest}", "condition {who} {state} {rest}"),
    ("mark|make|set {who} (as) {state} {rest}", "condition {who} {state} {rest}"),
    ("clear|remove dead|corpses|bodies", "remove dead"),
    ("{who} {less_state}", "clear {who} {less_state}"),
    ("{who} {more_state} {rest}", "condition {who} {more_state} {rest}"),
    ("clear|cure {afflicted}", "clear {afflicted}"),
    ("clear|cure|end {word}", "clear {whoever} {word}"),
    # Turns and fights
    ("done|pass|skip", "next"),
    ("skip {active}", "next"),
    ("{active} passes|skips|done", "next"),
    ("delay {active}", "delay"),
    ("{active} delays|waits", "delay"),
    ("{who} {word} breaks", "break {who} {word}"),
    ("{who} turn", "turn {who}"),
    ("{who} flees|flee|leaves|runs (away|off)", "remove {who}"),
    ("bench {hero}", "remove {hero}"),
    ("{newcomers} arrives|arrive|appears|appear", "add {newcomers}"),
    ("{newcomers} shows|show up", "add {newcomers}"),
    ("(the) party rests|sleeps|camps (for) (the) (night)", "rest"),
    ("run|load {encounter} {rest}", "start {encounter} {rest}"),
    # Gear
    ("retrieve|pickup {word}", "retrieve {whoever} {word}"),
    ("pick up {word}", "retrieve {whoever} {word}"),
    ("{who} equips|equip|draws {text}", "wield {who} {text}"),
    ("equip {who} (with) {text}", "wield {who} {text}"),
    ("equip {who} (with) (a|the) {worn}", "give {who} {worn}"),
    ("{who} wears|equips|dons|puts (on) (a|the|his|her) {worn}", "give {who} {worn}"),
    ("{who} takes off (the|his|her) {worn}", "take {who} {worn}"),
    ("{who} drops|removes (the|his|her) {worn}", "take {who} {worn}"),
    ("{who} finds|gets|gains|receives|loots|learns {text}", "give {who} {text}"),
    ("{who} learns {text}", "give {who} spell {text}"),
    ("teach {who} {text}", "give {who} spell {text}"),
    ("{who} loses {text}", "take {who} {text}"),
    ("add {text} to {who}", "give {who} {text}"),
    # Preparing
    ("add {text} to (encounter) {encounter}", "prepare {encounter} with {text}"),
    ("new|create|add|make (a) {calling} (named|called) {text}", "hero class {calling} {text}"),
    ("delete {text}", "forget {text}"),
    ("edit|change|update {who} {text}", "set {who} {text}"),
    ("edit|change|update|set {kind} {text}", "amend monster {kind} {text}"),
    ("define|create|make|new (a) (new) monster|kind {text}", "monster {text}"),
    ("rename {who} (to) {text}", "set {who} name {text}"),
    # Looking things up
    ("list|show encounters", "encounters"),
    ("list|show bestiary|kinds", "bestiary"),
    ("show {encounter}", "encounters {encounter}"),
    ("show {kind}", "bestiary {kind}"),
    ("(show|list) {asked} {who}", "sheet {who}"),
    ("(show|list) {who} {asked}", "sheet {who}"),
)
