"""Which handler takes which command or button."""

from collections.abc import Callable

from macao_tg.handlers import game_commands, lobby_taps, options, panel_taps, quitting, records
from macao_tg.handlers.context import Answer, Command, Tap
from macao_tg.screens.buttons import Action

COMMANDS: dict[str, Callable[[Command], Answer | None]] = {
    "new": game_commands.new,
    "macao": game_commands.new,
    "table": game_commands.table,
    "hand": game_commands.hand,
    "start": game_commands.start,
    "leave": quitting.leave_command,
    "stop": quitting.stop_command,
    "remove": quitting.remove_command,
    "help": options.help_command,
    "rules": options.rules_command,
    "settings": options.settings_command,
    "scores": records.scores,
    "stats": records.stats,
    "history": records.history,
    "privacy": records.privacy_notice,
    "forgetme": records.forget_command,
}

TAPS: dict[Action, Callable[[Tap], Answer]] = {
    Action.NEW: lobby_taps.new_game,
    Action.SOLO: lobby_taps.solo,
    Action.JOIN: lobby_taps.join,
    Action.LEAVE_LOBBY: lobby_taps.leave,
    Action.QUICK: lobby_taps.quick,
    Action.JOKERS: lobby_taps.jokers,
    Action.COMPUTER: lobby_taps.add_computer,
    Action.CANCEL: lobby_taps.cancel,
    Action.START: lobby_taps.start,
    Action.REMATCH: lobby_taps.rematch,
    Action.MY_CARDS: panel_taps.my_cards,
    Action.TO_PRIVATE: panel_taps.to_private,
    Action.TO_GROUP: panel_taps.to_group,
    Action.MOVE: panel_taps.move,
    Action.PICK: panel_taps.pick,
    Action.MENU: panel_taps.menu,
    Action.LEAVE_GAME: quitting.leave_tap,
    Action.VOTE: quitting.vote_tap,
    Action.FINISH: quitting.finish_tap,
    Action.WHOM_TO_REMOVE: quitting.whom_to_remove_tap,
    Action.REMOVE: quitting.remove_tap,
    Action.DISMISS: quitting.dismiss_tap,
    Action.RULES: options.rules_tap,
    Action.SET: options.settings_tap,
    Action.SCORES: records.scores,
    Action.BOARD: records.board_tap,
    Action.RECORD: records.record_tap,
    Action.FORGET: records.forget_tap,
}

PLAYING_TAPS = {Action.MOVE, Action.PICK}
# However much else they have asked for, a player can always reach their cards and play.
UNLIMITED_TAPS = PLAYING_TAPS | {Action.TO_PRIVATE}
