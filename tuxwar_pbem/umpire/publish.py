"""Putting a turn's record, reports and log into the campaign."""

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.records import Record
from tuxwar_pbem.logs import files as logs
from tuxwar_pbem.reports import files as reports
from tuxwar_pbem.umpire.views import templates_of, view_in


def publish(campaign: Campaign, record: Record) -> None:
    """Make this record the campaign's last turn, and open the next."""
    rules, state, head, templates = campaign.rules, record.state, campaign.head, templates_of(campaign)
    campaign.add_record(record)
    folder = campaign.turn_folder(state.turn)
    views = {side: view_in(campaign, record, side) for side in record.posts}
    for side, view in views.items():
        for name, data in reports.files_of(templates, view, campaign.secrets.passwords[side]).items():
            campaign.store.write(f"{folder}/reports/{side}/{name}", data)
    for name, data in logs.files_of(templates, rules, state, record.events, record.plans, views).items():
        campaign.store.write(f"{folder}/{name}", data)
    head.ending, head.sheets, head.questions, head.answers = state.world.ending, {}, [], {}
    playing = [] if head.ending else state.world.relations
    head.awaited = [side for side in playing if state.turn >= 0 or rules.sides[side].setup]
