"""The texts of the frame around the chat. The bot's own texts are in `screens/locale`."""

TEXTS = {
    "title": {
        "en": "Macao playground",
        "ro": "Macao de probă",
        "ru": "Макао: песочница",
        "pl": "Makao na próbę",
    },
    "about": {
        "en": "Playground: the real bot, a stand-in Telegram.",
        "ro": "Joc de probă: botul e cel adevărat, Telegramul e simulat.",
        "ru": "Песочница: бот настоящий, а Telegram — имитация.",
        "pl": "Gra na próbę: bot jest prawdziwy, Telegram udawany.",
    },
    "people": {"en": "Play as", "ro": "Alege cine ești", "ru": "Играть за", "pl": "Graj jako"},
    "follow": {
        "en": "Follow the turn",
        "ro": "Treci la cine e la rând",
        "ru": "Следовать за ходом",
        "pl": "Podążaj za kolejką",
    },
    "newTab": {
        "en": "New tab as {name}",
        "ro": "Tab nou pentru {name}",
        "ru": "Новая вкладка: {name}",
        "pl": "Nowa karta: {name}",
    },
    "theme": {
        "en": "Switch between light and dark",
        "ro": "Schimbă tema: deschisă sau închisă",
        "ru": "Светлая или тёмная тема",
        "pl": "Przełącz jasny i ciemny motyw",
    },
    "tipBegin": {
        "en": "Press “{button}” below to begin.",
        "ro": "Apasă „{button}” ca să începi.",
        "ru": "Нажми внизу «{button}», чтобы начать.",
        "pl": "Naciśnij niżej „{button}”, aby zacząć.",
    },
    "tipJoin": {
        "en": "Add a 🤖, or pick another person here and join as them. Then start as the host.",
        "ro": "Adaugă un 🤖 sau alege alt nume și intră în joc. Apoi revino la gazdă ca să începi.",
        "ru": "Добавь 🤖 или выбери здесь другое имя и сядь за стол. Потом начни игру за ведущего.",
        "pl": "Dodaj 🤖 albo wybierz inną osobę i dołącz. Potem zacznij jako gospodarz.",
    },
    "chats": {"en": "Chats", "ro": "Conversații", "ru": "Чаты", "pl": "Czaty"},
    "privateChat": {
        "en": "{name} (private)",
        "ro": "{name} (în privat)",
        "ru": "{name} (личка)",
        "pl": "{name} (prywatnie)",
    },
    "messages": {"en": "Messages", "ro": "Mesaje", "ru": "Сообщения", "pl": "Wiadomości"},
    "startBot": {"en": "Start", "ro": "Pornește", "ru": "Запустить", "pl": "Uruchom"},
    "onlyYou": {
        "en": "only you can see this",
        "ro": "doar tu vezi asta",
        "ru": "это видишь только ты",
        "pl": "widzisz to tylko ty",
    },
    "wholeQuote": {
        "en": "Show the whole quote",
        "ro": "Arată tot citatul",
        "ru": "Показать всю цитату",
        "pl": "Pokaż cały cytat",
    },
    "commands": {"en": "Commands", "ro": "Comenzi", "ru": "Команды", "pl": "Polecenia"},
    "message": {"en": "Message", "ro": "Mesaj", "ru": "Сообщение", "pl": "Wiadomość"},
    "messageAs": {
        "en": "Message as {name}",
        "ro": "{name}, scrie un mesaj",
        "ru": "Пишет {name}",
        "pl": "Pisz jako {name}",
    },
    "send": {"en": "Send", "ro": "Trimite", "ru": "Отправить", "pl": "Wyślij"},
    "miniApp": {
        "en": "Mini App",
        "ro": "Miniaplicație",
        "ru": "Мини-приложение",
        "pl": "Miniaplikacja",
    },
    "back": {"en": "Back", "ro": "Înapoi", "ru": "Назад", "pl": "Wstecz"},
    "foldApp": {
        "en": "Fold the app to see the chat",
        "ro": "Strânge aplicația ca să vezi chatul",
        "ru": "Свернуть приложение и показать чат",
        "pl": "Zwiń aplikację, aby zobaczyć czat",
    },
    "unfoldApp": {
        "en": "Return to the app",
        "ro": "Revino la aplicație",
        "ru": "Вернуться в приложение",
        "pl": "Wróć do aplikacji",
    },
    "closeApp": {
        "en": "Close the app",
        "ro": "Închide aplicația",
        "ru": "Закрыть приложение",
        "pl": "Zamknij aplikację",
    },
    "ok": {"en": "OK", "ro": "Bine", "ru": "Понятно", "pl": "Dobrze"},
    "alreadyInGroup": {
        "en": "The bot is already in the playground's group.",
        "ro": "Botul e deja în grupul de probă.",
        "ru": "Бот уже в группе песочницы.",
        "pl": "Bot jest już w próbnej grupie.",
    },
    "badLength": {
        "en": "A message has 1 to {longest} characters.",
        "ro": "Poți scrie între 1 și {longest} de caractere.",
        "ru": "В сообщении может быть от 1 до {longest} символов.",
        "pl": "Wiadomość może mieć od 1 do {longest} znaków.",
    },
    "messageGone": {
        "en": "That message is gone.",
        "ro": "Mesajul ăsta nu mai există.",
        "ru": "Этого сообщения больше нет.",
        "pl": "Tej wiadomości już nie ma.",
    },
    "buttonGone": {
        "en": "That button is gone.",
        "ro": "Butonul ăsta nu mai există.",
        "ru": "Этой кнопки больше нет.",
        "pl": "Tego przycisku już nie ma.",
    },
    "noFile": {
        "en": "That message has no file.",
        "ro": "Mesajul ăsta n-are niciun fișier.",
        "ru": "В этом сообщении нет файла.",
        "pl": "Ta wiadomość nie ma pliku.",
    },
    "stopped": {
        "en": "The playground has stopped. Start it again with “make demo”.",
        "ro": "Jocul de probă s-a oprit. Pornește-l iar din terminal.",
        "ru": "Песочница остановлена. Запусти её снова: «make demo».",
        "pl": "Gra na próbę została zatrzymana. Uruchom ją znów: „make demo”.",
    },
}


def texts_in(language: str) -> dict[str, str]:
    return {name: text[language] for name, text in TEXTS.items()}
