"""The texts of the frame around the chat. The bot's own texts are in `screens/locale`."""

TEXTS = {
    "title": {"en": "Macao playground", "ro": "Macao de probă"},
    "about": {
        "en": "Playground: the real bot, a stand-in Telegram.",
        "ro": "Joc de probă: botul e cel adevărat, Telegramul e simulat.",
    },
    "people": {"en": "Play as", "ro": "Alege cine ești"},
    "follow": {"en": "Follow the turn", "ro": "Treci la cine e la rând"},
    "newTab": {"en": "New tab as {name}", "ro": "Tab nou pentru {name}"},
    "theme": {"en": "Switch between light and dark", "ro": "Schimbă tema: deschisă sau închisă"},
    "tipBegin": {"en": "Press “{button}” below to begin.", "ro": "Apasă „{button}” ca să începi."},
    "tipJoin": {
        "en": "Add a 🤖, or pick another person here and join as them. Then start as the host.",
        "ro": "Adaugă un 🤖 sau alege alt nume și intră în joc. Apoi revino la gazdă ca să începi.",
    },
    "chats": {"en": "Chats", "ro": "Conversații"},
    "privateChat": {"en": "{name} (private)", "ro": "{name} (în privat)"},
    "messages": {"en": "Messages", "ro": "Mesaje"},
    "startBot": {"en": "Start", "ro": "Pornește"},
    "onlyYou": {"en": "only you can see this", "ro": "doar tu vezi asta"},
    "wholeQuote": {"en": "Show the whole quote", "ro": "Arată tot citatul"},
    "commands": {"en": "Commands", "ro": "Comenzi"},
    "message": {"en": "Message", "ro": "Mesaj"},
    "messageAs": {"en": "Message as {name}", "ro": "{name}, scrie un mesaj"},
    "send": {"en": "Send", "ro": "Trimite"},
    "miniApp": {"en": "Mini App", "ro": "Miniaplicație"},
    "back": {"en": "Back", "ro": "Înapoi"},
    "foldApp": {"en": "Fold the app to see the chat", "ro": "Strânge aplicația ca să vezi chatul"},
    "unfoldApp": {"en": "Return to the app", "ro": "Revino la aplicație"},
    "closeApp": {"en": "Close the app", "ro": "Închide aplicația"},
    "ok": {"en": "OK", "ro": "Bine"},
    "alreadyInGroup": {
        "en": "The bot is already in the playground's group.",
        "ro": "Botul e deja în grupul de probă.",
    },
    "badLength": {
        "en": "A message has 1 to {longest} characters.",
        "ro": "Poți scrie între 1 și {longest} de caractere.",
    },
    "messageGone": {"en": "That message is gone.", "ro": "Mesajul ăsta nu mai există."},
    "buttonGone": {"en": "That button is gone.", "ro": "Butonul ăsta nu mai există."},
    "noFile": {"en": "That message has no file.", "ro": "Mesajul ăsta n-are niciun fișier."},
    "stopped": {
        "en": "The playground has stopped. Start it again with “make demo”.",
        "ro": "Jocul de probă s-a oprit. Pornește-l iar din terminal.",
    },
}


def texts_in(language: str) -> dict[str, str]:
    return {name: text[language] for name, text in TEXTS.items()}
