"""ChatMember objects, with the required fields that the Bot API lists for each status."""

from macao_tg.playground.state import Json, User

# Bot API, ChatMemberAdministrator.
_ADMIN_FLAGS = (
    "can_be_edited",
    "is_anonymous",
    "can_manage_chat",
    "can_delete_messages",
    "can_manage_video_chats",
    "can_restrict_members",
    "can_promote_members",
    "can_change_info",
    "can_invite_users",
    "can_post_stories",
    "can_edit_stories",
    "can_delete_stories",
    "can_send_welcome_messages",
)
# Bot API, ChatMemberRestricted.
_RESTRICTED_FLAGS = (
    "can_send_messages",
    "can_send_audios",
    "can_send_documents",
    "can_send_photos",
    "can_send_videos",
    "can_send_video_notes",
    "can_send_voice_notes",
    "can_send_polls",
    "can_send_other_messages",
    "can_add_web_page_previews",
    "can_react_to_messages",
    "can_edit_tag",
    "can_change_info",
    "can_invite_users",
    "can_pin_messages",
    "can_manage_topics",
)
_FIELDS: dict[str, Json] = {
    "administrator": dict.fromkeys(_ADMIN_FLAGS, False) | {"can_manage_chat": True},
    "restricted": dict.fromkeys(_RESTRICTED_FLAGS, False) | {"is_member": True, "until_date": 0},
    "kicked": {"until_date": 0},
}


def chat_member(user: User, status: str) -> Json:
    return {"user": user.as_json(), "status": status} | _FIELDS.get(status, {})
