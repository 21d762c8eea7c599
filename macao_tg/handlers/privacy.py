"""What is stored about a person, and erasing it."""

from macao_tg.handlers.context import Answer, Command, Tap
from macao_tg.handlers.router import Router
from macao_tg.model.messages import Screen
from macao_tg.screens import buttons, guide, prompts
from macao_tg.screens.privacy import privacy_screen
from macao_tg.screens.private_chat import home_button
from macao_tg.services import privacy

router = Router()


@router.command("privacy")
def privacy_notice(command: Command) -> None:
    backups = command.work.config.backups
    command.reply(privacy_screen(command.t, command.spelled("forgetme"), backups))


@router.command("forgetme")
def forget_command(command: Command) -> None:
    command.reply(prompts.confirm_forgetting(command.t, command.person))


@router.tap(buttons.Forget)
def forget_tap(tap: Tap, button: buttons.Forget) -> Answer:
    tap.require_owner(button.owner_id)
    t, toast = tap.message_t, tap.t("Done. Your name and id have been erased.")
    done = t("Done. Your name and id have been erased.")
    again = t("You can play again whenever you like, starting from nothing.")
    way_on = home_button(t) if tap.in_private else guide.new_game_button(t)
    tap.replace_message(Screen(f"{done} {again}", ((way_on,),)))
    privacy.forget(tap.work, tap.person.id)
    return Answer(toast)
