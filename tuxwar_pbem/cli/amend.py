"""The command that changes the position by hand."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tuxwar_pbem.campaign.folder import Campaign, changing, reading
from tuxwar_pbem.cli.console import campaign_folder, say, typed
from tuxwar_pbem.cli.progress import show_next, show_outbox
from tuxwar_pbem.game.amendments import Request
from tuxwar_pbem.game.questions import Choice, Question
from tuxwar_pbem.game.words import counted, listed, quoted, suggest, yes_or_no
from tuxwar_pbem.reading.text import read_bytes
from tuxwar_pbem.reports.ground.places import at
from tuxwar_pbem.reports.mail.desk import amendment_in_words
from tuxwar_pbem.umpire.desk import amending
from tuxwar_pbem.umpire.desk.changes import KINDS

if TYPE_CHECKING:
    from tuxwar_pbem.umpire.desk.reasking import Upset


def _options_of_kinds(command: Callable[..., None]) -> Callable[..., None]:
    helps: dict[str, list[str]] = {}
    for word, kind in KINDS.items():
        for key, text in kind.options.items():
            helps.setdefault(key, []).append(f"For `{word}`: {text}")
    for key, texts in reversed(helps.items()):
        command = click.option(f"--{key}", metavar=key.upper(), help=" ".join(texts))(command)
    return command


def _reason(context: click.Context, parameter: click.Parameter, text: str | None) -> str:
    return "" if text is None else typed(context, parameter, text)


# So that -1 can be an amount.
@click.command(context_settings={"ignore_unknown_options": True})
@campaign_folder
@click.argument("words", metavar="[KIND WORD...]", nargs=-1)
@_options_of_kinds
@click.option("--reason", callback=_reason, help="Why. It is recorded, and told unless it is a rumour's or a rider's.")
@click.option("--file", "files", multiple=True, type=click.Path(path_type=Path), help="A file of amendments.")
@click.option("--stage", is_flag=True, help="Check it and keep it for a batch, telling nobody yet.")
@click.option("--apply", "staged", is_flag=True, help="Make all that is staged too, as one batch.")
@click.option("--discard", is_flag=True, help="Forget all that is staged.")
def amend(
    folder: Path,
    words: tuple[str, ...],
    reason: str,
    files: tuple[Path, ...],
    stage: bool,
    staged: bool,
    discard: bool,
    **options: str | None,
) -> None:
    """Change the position by hand, singly or in a batch.

    A batch is made whole or not at all, and each side concerned gets one mail.
    With only DIR, this lists what is staged.

    \b
    Examples:
      tuxwar amend spring unit monarchists IN3 --cv 2 --at Nysa --reason "Misread order"
      tuxwar amend spring owner Turek republicans --reason "Agreed by both"
      tuxwar amend spring marker 0605 off --reason "Blown in error"
      tuxwar amend spring pp Turek -1 --reason "Sacked" --stage
      tuxwar amend spring pool republicans AR +2 --reason "Foreign aid" --stage
      tuxwar amend spring --apply
      tuxwar amend spring relation monarchists republicans peace --reason "A truce"
      tuxwar amend spring treasury republicans +5 --reason "Plunder"
      tuxwar amend spring points republicans -2 --reason "Broke the truce"
      tuxwar amend spring rumour republicans Nysa --blocks AR-4,AR-3 --reason "A ruse"
      tuxwar amend spring command ney --units IN3,AR2 --reason "By agreement"
      tuxwar amend spring delay ney:napoleon:3 --turns 2 --reason "A lame horse"
      tuxwar amend spring lose ney:napoleon:3 --reason "Drowned at the ford"
      tuxwar amend spring forge napoleon:ney "Fall back." --reason "A spy's work"
      tuxwar amend spring --file winter.yaml
    """
    requests = _asked_for(words, {key: value for key, value in options.items() if value is not None}, reason)
    for file in files:
        requests += amending.requests_in(read_bytes(file), str(file), reason)
    if stage + staged + discard > 1 or (discard and requests) or (stage and not requests):
        raise click.UsageError("Give --stage with what is to be staged, --apply, or --discard by itself.")
    if not (requests or staged or discard):
        _show_staged(reading(folder))
        return
    with changing(folder) as campaign:
        made = None
        if discard:
            campaign.head.staged.clear()
        elif stage:
            amending.stage(campaign, requests)
        else:
            made = amending.amend_batch(campaign, requests, staged=staged)
        campaign.commit()
    if made:
        show_batch(campaign, made)
        if left := len(campaign.head.staged):
            say(f"Still staged: {counted(left, 'amendment')}. See: tuxwar amend {campaign.shown}")
        (show_next if made.upset else show_outbox)(campaign)
    else:
        _show_staged(campaign)


def _asked_for(words: tuple[str, ...], options: dict[str, str], reason: str) -> list[Request]:
    if stray := next((word for word in words if word.startswith("--")), None):
        raise click.NoSuchOption(stray)
    name = words[0].lower().replace("rumor", "rumour") if words else None
    if name is not None and name not in KINDS:
        raise click.UsageError(f"There is no amendment of {quoted(name)}. {suggest(name, KINDS)}")
    for key in options:
        if name not in (takers := [word for word, kind in KINDS.items() if key in kind.options]):
            raise click.UsageError(f"--{key} goes only with {listed((f'`{word}`' for word in takers), 'or')}.")
    if name is None:
        return []
    if len(words) - 1 != len(keys := KINDS[name].words):
        raise click.UsageError(f"`{name}` takes {counted(len(keys), 'word')}. Put quotes round a name with a space.")
    if name == "marker" and yes_or_no(words[2]) is None:
        raise click.UsageError("After `marker` and the place, write on or off.")
    if not reason:
        raise click.UsageError("Missing option '--reason'.")
    return [Request(name, dict(zip(keys, words[1:], strict=True)) | options, reason)]


def _show_staged(campaign: Campaign) -> None:
    if not campaign.head.staged:
        say("Nothing is staged.")
        return
    for number, each in enumerate(amending.judged(campaign, campaign.head.staged), 1):
        say(f"{number}. " + (f"REFUSED {each}" if isinstance(each, str) else amendment_in_words(campaign.rules, each)))
    say(f"That is staged, and nobody has been told. Next: tuxwar amend {campaign.shown} --apply")


def show_batch(campaign: Campaign, batch: amending.Batch) -> None:
    for amendment in batch.amendments:
        say(amendment_in_words(campaign.rules, amendment))
    if batch.seats:
        folder = campaign.root / campaign.turn_folder(campaign.head.turn) / "amended"
        say(f"Amended reports for {listed(batch.seats)} are in {folder}.")
    if batch.bystanders:
        say(f"It is far from {listed(batch.bystanders)}, who get a notice and no new report.")
    if batch.upset:
        _show_upset(campaign, batch.upset)


def _show_upset(campaign: Campaign, upset: "Upset") -> None:
    def named(question: Question) -> str:
        what = f"the choice of {question.side}" if isinstance(question, Choice) else "the battle"
        return f"{what} {at(campaign.rules.map, question.hex)}"

    say(f"Turn {campaign.head.turn + 1} is played again from its start, with the same sheets and dice.")
    for heading, questions in (
        ("Answers that stand", upset.kept),
        ("Answers that are dropped, as the question has changed or gone", upset.dropped),
        ("Answers that will stand if the same question comes again", upset.waiting),
        ("Now asked", upset.asked),
    ):
        if questions:
            say(f"  {heading}: {listed(map(named, questions))}.")
    for seat, line in upset.refused:
        say(f"Warning: line {line} of the sheet of {seat} is now refused. `tuxwar rollback` lets them order again.")
