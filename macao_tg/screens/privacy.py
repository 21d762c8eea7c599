"""The privacy notice."""

from math import ceil

from macao_tg.model.config import BackupPlan
from macao_tg.model.messages import Screen
from macao_tg.screens.formatting import paragraphs
from macao_tg.screens.language import Translator


def privacy_screen(t: Translator, forget_command: str, backups: BackupPlan | None) -> Screen:
    stored = [
        t(
            "Your Telegram id and name (with your surname or username), your language, where you"
            " like your cards shown, the tips that you have seen, and your options as a host."
        ),
        t(
            "The games you played: cards, moves, points and rating, and your record against"
            " the computers."
        ),
        t("Your place in a queue, and for 30 days a request to be told of the next lobby."),
        t("That you have left a group in which you played, so that I invite you no more."),
        t("Each chat's id, title and settings."),
    ]
    text = paragraphs(
        [t("🔒 <b>What I store</b>"), *(f"• {line}" for line in stored)],
        t(
            "I keep no chat messages. Your cards are shown only to you; when a game is over, its"
            " players can download its record."
        ),
        t(
            "{command} erases your name and id. The others keep their results. Two things outlive"
            " it, as a keyed hash of your id: that a group's admins keep you out of its games, and,"
            " until midnight, that you left a game. Messages already"
            " sent, and backups that the bot's operator has made, are not changed.",
            command=forget_command,
        ),
        _backups_kept(t, backups.hours_kept) if backups else "",
    )
    return Screen(text)


def _backups_kept(t: Translator, hours: int) -> str:
    if hours < 48:
        return t.plural(
            "My automatic backups keep erased data for up to {n} hour, or longer if I am stopped"
            " or cannot make new ones.",
            "My automatic backups keep erased data for up to {n} hours, or longer if I am stopped"
            " or cannot make new ones.",
            hours,
        )
    return t.plural(
        "My automatic backups keep erased data for up to {n} day, or longer if I am stopped or"
        " cannot make new ones.",
        "My automatic backups keep erased data for up to {n} days, or longer if I am stopped or"
        " cannot make new ones.",
        ceil(hours / 24),
    )
