"""The commands for goods and gold."""

from engine.language.command import Command
from engine.language.declarations.shared import holder, text_to_find
from engine.language.grammar import Param
from engine.language.slots import creatures, goods
from engine.rules import shop, trade

_PRICE = Param("price", goods.PRICE, "for", cues="at cost price pay gold")

GOODS_AND_GOLD = (
    Command(
        "shop",
        (text_to_find("ware"),),
        "session",
        "Browse and search what is for sale, at house prices. On screen, Enter buys.",
        "shop draught",
        words="store market merchant shopping town price cost wares sale supplies afford buyable for-sale can-buy "
        "vendor blacksmith smith armorer apothecary worth in-stock browse-shop +buy +what +list +go +sell +see +much",
        answers=True,
        shown_by=("ware",),
    ),
    Command(
        "buy",
        (
            Param("owner", creatures.HOLDER, implied=goods.selected_or_the_purse, cues="for", usual="purse"),
            Param("goods", goods.BOUGHT),
            _PRICE,
        ),
        trade.buy,
        "Buy with WHO's gold, and then the purse's. PRICE is for the lot, and may be left out for what has a price.",
        "buy igl 2 healing draughts",
        verbs=("buys",),
        words="purchase bought order stock-up pick-up restock pay-for shell-out pick-out +pay +spend +get +want +new "
        "+need +please +more +by",
        shown_by=("item price", "weapon price", "+item", "+weapon"),
    ),
    Command(
        "sell",
        (holder("from"), Param("goods", goods.SOLD), _PRICE),
        trade.sell,
        "Sell for gold, in the same way.",
        "sell igl axe for 10",
        verbs=("sells",),
        words="sold pawn fence flog cash-in trade-in offload hock get-rid",
        is_grave=True,
    ),
    Command(
        "split",
        (Param("goods", goods.SHARED, implied=goods.gold_in_the_purse, usual="gold"),),
        trade.split,
        "Share something from the purse, or else its gold, among the living heroes who are there. The remainder stays.",
        "split 100 gold",
        words="divide divvy share-out distribute dole evenly equally share-gold share-loot share-money each-get "
        "three-ways even-share take-share +share +up +between +among +loot +treasure +way +each +everyone +money",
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
