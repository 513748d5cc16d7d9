"""A bot's sheet in a live campaign."""

from random import Random

from tuxwar_pbem.bots.opponent import Strategist
from tuxwar_pbem.bots.writing import sheet_text
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.secrets import derived
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.orders.sheet import Sheet
from tuxwar_pbem.umpire.views import current_view


def bot_sheet(campaign: Campaign, side: Seat) -> tuple[Sheet, bytes]:
    """The sheet and its text, which is filed and checked like any other. The same position gives the same sheet."""
    view = current_view(campaign, side)
    # The bots of one side share their luck, and so their plan.
    whim = Random(derived(campaign.secrets.seed, f"bot/{view.side}/{campaign.head.turn + 1}"))
    sheet = Strategist()(view, whim)
    return sheet, sheet_text(sheet).encode()
