"""The texts of the frame around the chat. The page fills in their placeholders itself."""

from macao_tg.screens.language import phrase, phrase_within, translator

GROUP_TITLE = phrase("Friday cards")
TEXTS = {
    "title": phrase("Macao playground"),
    "about": phrase("Playground: the real bot, a stand-in Telegram."),
    "people": phrase("Play as"),
    "follow": phrase("Follow the turn"),
    "newTab": phrase("New tab as {name}"),
    "theme": phrase("Switch between light and dark"),
    "tipBegin": phrase("Press “{button}” below to begin."),
    "tipJoin": phrase(
        "Add a 🤖, or pick another person here and join as them. Then start as the host."
    ),
    "tipInline": phrase("A chat without the bot. Send @MacaoBot here to post an invitation."),
    "chats": phrase("Chats"),
    "privateChat": phrase("{name} (private)"),
    "messages": phrase("Messages"),
    "startBot": phrase_within("playground", "Start"),
    "onlyYou": phrase("only you can see this"),
    "wholeQuote": phrase("Show the whole quote"),
    "commands": phrase("Commands"),
    "message": phrase("Message"),
    "messageAs": phrase("Message as {name}"),
    "send": phrase("Send"),
    "miniApp": phrase("Mini App"),
    "back": phrase("Back"),
    "foldApp": phrase("Fold the app to see the chat"),
    "unfoldApp": phrase("Return to the app"),
    "closeApp": phrase("Close the app"),
    "ok": phrase("OK"),
    "alreadyInGroup": phrase("The bot is already in the playground's group."),
    "badLength": phrase("A message has 1 to {longest} characters."),
    "messageGone": phrase("That message is gone."),
    "buttonGone": phrase("That button is gone."),
    "noFile": phrase("That message has no file."),
    "stopped": phrase("The playground has stopped. Start it again with “make demo”."),
}


def texts_in(language: str) -> dict[str, str]:
    return {name: translator(language).unfilled(text) for name, text in TEXTS.items()}
