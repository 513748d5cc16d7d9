"""The umpire's desk."""

from pathlib import Path

import click

from tuxwar_pbem.campaign.desk import Item
from tuxwar_pbem.campaign.folder import Campaign, changing, reading
from tuxwar_pbem.cli.amend import show_batch
from tuxwar_pbem.cli.console import campaign_folder, json_flag, say, say_json, typed
from tuxwar_pbem.cli.progress import show_next
from tuxwar_pbem.game.words import counted, whole_number
from tuxwar_pbem.reading.text import read_bytes
from tuxwar_pbem.reports.render import wrap
from tuxwar_pbem.umpire.desk import amending, items, ruling


def _text(context: click.Context, parameter: click.Parameter, text: str | None) -> str:
    return "" if text is None else typed(context, parameter, text)


@click.command()
@campaign_folder
@click.argument("act", type=click.Choice(["answer", "rule", "dismiss"], case_sensitive=False), required=False)
@click.argument("number", metavar="[ID]", required=False)
@click.argument("text", metavar="[TEXT]", required=False, callback=_text)
@click.option(
    "--file", "files", multiple=True, type=click.Path(path_type=Path), help="With `rule`: amendments to make."
)
@click.option("--apply", "staged", is_flag=True, help="With `rule`: make the amendments that are staged.")
@click.option("--all", "everything", is_flag=True, help="List what has been dealt with too.")
@json_flag
def desk(
    folder: Path,
    act: str | None,
    number: str | None,
    text: str,
    files: tuple[Path, ...],
    staged: bool,
    everything: bool,
    as_json: bool,
) -> None:
    """List what waits for you, or deal with it. This holds secrets.

    That is special orders, letters, results to settle, and mail that was not understood.

    \b
    Examples:
      tuxwar desk spring
      tuxwar desk spring answer 3 "Yes, cavalry may ford there."
      tuxwar desk spring rule 4 "The mayor takes the bribe." --file turek.yaml
      tuxwar desk spring dismiss 5
    """
    if act != "rule" and (files or staged):
        raise click.UsageError("--file and --apply go only with `rule`.")
    if act is None:
        campaign = reading(folder)
        listing = ruling.history(campaign) if everything else ruling.waiting(campaign)
        say_json(listing) if as_json else _show(campaign, listing)
        return
    if (chosen := whole_number(number or "")) is None or not (text or act == "dismiss"):
        raise click.UsageError(f"After `{act}`, give the item's number, and then your words in quotation marks.")
    requests = [each for file in files for each in amending.requests_in(read_bytes(file), str(file), ruling.REASON)]
    with changing(folder) as campaign:
        if act == "rule":
            item, batch = ruling.rule(campaign, chosen, text, requests, staged=staged)
        else:
            item, batch = (ruling.answer if act == "answer" else ruling.dismiss)(campaign, chosen, text), None
        campaign.commit()
    if as_json:
        say_json(item)
        return
    say(f"Item {item.id} is {item.closed}, and {f'{item.seat} is' if items.notice_of(item) else 'nobody is'} told.")
    if batch:
        show_batch(campaign, batch)
    show_next(campaign)


def _show(campaign: Campaign, listing: list[Item]) -> None:
    for item in listing:
        say(items.heading(item) + (". The turn waits for it." if item in campaign.unruled else "."))
        say(wrap(item.text, "  | ", "  | "))
        if item.closed:
            attached = f", with {counted(item.amendments, 'amendment')}" if item.amendments else ""
            say(wrap(f"{item.closed.title()}{attached}. {item.reply}".strip(), "  ", "  "))
        say()
    if waiting := ruling.waiting(campaign):
        say(f'Next: tuxwar desk {campaign.shown} answer {waiting[0].id} "TEXT", or `rule`, or `dismiss`.')
    else:
        say("Nothing waits on the desk.")
