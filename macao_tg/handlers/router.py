"""Registers each handler beside its definition."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from macao_tg.handlers.context import Answer, Command, Tap
from macao_tg.screens.button_data import ButtonData

CommandHandler = Callable[[Command], Answer | None]
C = TypeVar("C", bound=CommandHandler)
B = TypeVar("B", bound=ButtonData)


class TapRoute(NamedTuple):
    handle: Callable[[Tap, Any], Answer]
    on_panel: bool
    """A refused press refreshes the panel, and a press on a forgotten panel replaces it."""
    is_unlimited: bool
    """However much else they have asked for, a player can always reach their cards and play."""


class Router:
    def __init__(self, *included: "Router") -> None:
        self.commands: dict[str, CommandHandler] = {}
        self.taps: dict[type[ButtonData], TapRoute] = {}
        for router in included:
            self.commands |= router.commands
            self.taps |= router.taps

    def command(self, *names: str) -> Callable[[C], C]:
        def register(handler: C) -> C:
            self.commands |= dict.fromkeys(names, handler)
            return handler

        return register

    def tap(
        self, kind: type[B], *, on_panel: bool = False, is_unlimited: bool = False
    ) -> Callable[[Callable[[Tap, B], Answer]], Callable[[Tap, B], Answer]]:
        def register(handler: Callable[[Tap, B], Answer]) -> Callable[[Tap, B], Answer]:
            self.taps[kind] = TapRoute(handler, on_panel, is_unlimited)
            return handler

        return register
