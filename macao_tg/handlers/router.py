"""Registers each handler beside its definition."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from macao_tg.handlers.context import Answer, Command, Tap
from macao_tg.screens.keyboards import ButtonData

CommandHandler = Callable[[Command], Answer | None]
C = TypeVar("C", bound=CommandHandler)
T = TypeVar("T", bound=Callable[[Tap, Any], Answer])


class TapRoute(NamedTuple):
    handle: Callable[[Tap, Any], Answer]
    on_panel: bool = False
    """A refused press refreshes the panel, and a press on a forgotten panel replaces it."""
    is_free: bool = False
    """It takes nothing from the tapper's allowance, unless its action does."""
    reaches_cards: bool = False
    """The mover may press it with no allowance left."""
    skips_double_tap_guard: bool = False
    """It moves no button and harms nobody."""
    is_prompt: bool = False
    """Its message is deleted if it is pressed after its moment has passed."""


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

    def tap(self, *kinds: type[ButtonData], **traits: bool) -> Callable[[T], T]:
        """`traits` are those of `TapRoute`."""

        def register(handler: T) -> T:
            self.taps |= dict.fromkeys(kinds, TapRoute(handler, **traits))
            return handler

        return register
