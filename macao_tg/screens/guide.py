"""Greetings, help, the command menus and the privacy notice."""

from macao_tg.model.messages import Button, Screen
from macao_tg.screens import buttons
from macao_tg.screens.formatting import paragraphs
from macao_tg.screens.keyboards import keyboard
from macao_tg.screens.language import Translator, phrase
from macao_tg.screens.names import LEVEL_NAMES

GROUP_MENU = {
    "new": phrase("Open a game"),
    "hand": phrase("Show my cards"),
    "table": phrase("Bring the table back"),
    "scores": phrase("Standings"),
    "stats": phrase("My games, wins and rivals"),
    "history": phrase("Recent games"),
    "rules": phrase("The rules in force"),
    "leave": phrase("Leave the game"),
    "stop": phrase("Vote to stop the game"),
    "remove": phrase("Remove a player"),
    "settings": phrase("Language, clock and house rules"),
    "privacy": phrase("What is stored about me"),
    "forgetme": phrase("Erase my name and id"),
    "help": phrase("How to play"),
}
PRIVATE_MENU = {
    command: description
    for command, description in GROUP_MENU.items()
    if command not in ("table", "scores", "remove")
} | {"new": phrase("Play the computer"), "settings": phrase("Language and house rules")}


def greeting(t: Translator, bot_name: str) -> Screen:
    text = t(
        "🃏 <b>Macao</b>, the card game for 2 to 6 friends.\n"
        "Tap <b>New game</b>, have everyone join, and play by tapping your cards. Only you can see"
        " your hand.\n\nHelp: /help@{bot}",
        bot=bot_name,
    )
    return Screen(text, keyboard([new_game_button(t), buttons.ShowRules().button(t("Rules"))]))


def welcome(t: Translator, bot_name: str) -> Screen:
    text = t(
        "🃏 <b>Macao</b>, the Romanian cousin of Crazy Eights.\n"
        "Play the computer right now, or add me to a group and play with friends."
    )
    levels = [buttons.Solo(level).button(f"🤖 {t(name)}") for level, name in LEVEL_NAMES.items()]
    add = Button(t("Add me to a group"), url=f"https://t.me/{bot_name}?startgroup=play")
    return Screen(text, keyboard(levels, [add, buttons.ShowRules().button(t("Rules"))]))


def help_screen(t: Translator, bot_name: str, *, in_private: bool) -> Screen:
    # In a group a bare command may never reach the bot.
    menu, suffix = (PRIVATE_MENU, "") if in_private else (GROUP_MENU, f"@{bot_name}")
    text = paragraphs(
        t(
            "🃏 <b>How to play</b>\n"
            "In a group, open a game, tap <b>Join</b> and let the host tap <b>Start</b>. Your cards"
            " come in a message that only you can see: tap one to play it. If that message is gone,"
            " tap <b>My cards</b> or <b>In private chat</b> under the table."
        ),
        [f"/{command}{suffix} · {t(what)}" for command, what in menu.items() if command != "help"],
    )
    first = welcome(t, bot_name) if in_private else greeting(t, bot_name)
    return Screen(text, first.keyboard)


def privacy_screen(t: Translator, forget_command: str) -> Screen:
    return Screen(
        t(
            "🔒 <b>What I store</b>\n"
            "• Your Telegram id and name (with your surname or username), and where you like your"
            " cards shown.\n"
            "• The games you played: cards, moves, points and rating.\n"
            "• Each chat's id, title and settings.\n\n"
            "I keep no chat messages. Your cards are shown only to you; when a game is over, its"
            " players can download its record.\n\n"
            "{command} erases your name and id. The others keep their results. Messages already"
            " sent, and backups that the bot's operator has made, are not changed.",
            command=forget_command,
        )
    )


def new_game_button(t: Translator) -> Button:
    return buttons.NewGame().button(t("🃏 New game"), "primary")
