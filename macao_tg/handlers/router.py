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
    """No rate limit applies."""
    reaches_cards: bool
    """No rate limit applies to the mover."""
    is_never_a_slip: bool
    """It moves no button and harms nobody, so the guard against double taps ignores it."""
    is_prompt: bool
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

    def tap(
        self,
        kind: type[B],
        *,
        on_panel: bool = False,
        is_unlimited: bool = False,
        reaches_cards: bool = False,
        is_never_a_slip: bool = False,
        is_prompt: bool = False,
    ) -> Callable[[Callable[[Tap, B], Answer]], Callable[[Tap, B], Answer]]:
        def register(handler: Callable[[Tap, B], Answer]) -> Callable[[Tap, B], Answer]:
            self.taps[kind] = TapRoute(
                handler, on_panel, is_unlimited, reaches_cards, is_never_a_slip, is_prompt
            )
            return handler

        return register
