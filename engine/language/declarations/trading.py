"""The commands for goods and gold."""

from engine.language.command import Command
from engine.language.declarations.shared import text_to_find, who
from engine.language.grammar import Param
from engine.language.slots import creatures, goods
from engine.rules import shop, trade

_PRICE = Param("price", goods.PRICE, "for", cues="at cost price pay gold")

GOODS_AND_GOLD = (
    Command(
        "shop",
        (text_to_find("weapon", "item"),),
        "session",
        "Browse and search what is for sale, at house prices. On screen, Enter buys.",
        "shop draught",
        words="store market merchant shopping go-shopping town price cost wares sale how-much supplies "
        "+buy +what +list",
        answers=True,
    ),
    Command(
        "buy",
        (
            Param("owner", creatures.HOLDER, implied=goods.selected_or_the_purse, cues="for"),
            Param("goods", goods.BOUGHT),
            _PRICE,
        ),
        trade.buy,
        "Buy with WHO's gold, and then the purse's. PRICE is for the lot, and may be left out for what has a price.",
        "buy igl 2 healing draughts",
        verbs=("buys",),
        words="purchase bought order +pay +spend +get",
    ),
    Command(
        "sell",
        (who("owner", creatures.HOLDER, cues="from"), Param("goods", goods.SOLD), _PRICE),
        trade.sell,
        "Sell for gold, in the same way.",
        "sell igl axe for 10",
        verbs=("sells",),
        words="sold pawn fence flog cash-in trade-in",
    ),
    Command(
        "split",
        (Param("goods", goods.SHARED, implied=goods.gold_in_the_purse),),
        trade.split,
        "Share something from the purse, or else its gold, among the living heroes who are there. The remainder stays.",
        "split 100 gold",
        words="divide divvy share-out distribute dole evenly equally +share +loot +treasure +money +up +between +among",
    ),
    Command(
        "stock",
        (Param("goods", goods.STOCKED),),
        shop.stock,
        "Add to this campaign's shop, or change a price. It takes the options of give.",
        "stock Troll Balm heal 4d12 price 80",
        words="reprice for-sale +shop +add +sell +price",
    ),
    Command(
        "unstock",
        (Param("ware", goods.OWN_WARE),),
        shop.unstock,
        "Take away what stock added.",
        words="sold-out +shop +remove",
    ),
)
