"""`macao-tg status`: whether the bot is running, and how much it is used."""

import json
import os
from argparse import Namespace
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta, tzinfo

from macao_tg.commands.terminal import harmless, local_time, print_columns
from macao_tg.model.table import Phase
from macao_tg.runtime.clock import Clock
from macao_tg.settings import Settings, load_settings
from macao_tg.store.backup.notes import BackupKind, BackupNote, BackupNotes
from macao_tg.store.db.connect import describe, opened, sqlite_path
from macao_tg.store.db.migrate import NEWEST_REVISION, revision_of
from macao_tg.store.replicas.presence import Presence, presence
from macao_tg.store.reports import Day, Group, Reports

# 1 is for a fault that keeps it from answering, and 2 for a wrong option.
STOPPED, HAS_PROBLEM = 3, 4


@dataclass
class Status:
    now: float
    database: str
    presence: Presence = field(default_factory=Presence)
    size: int = 0
    groups: list[Group] = field(default_factory=list)
    open_games: dict[Phase, int] = field(default_factory=dict)
    days: dict[date, Day] = field(default_factory=dict)
    last_backup: BackupNote | None = None
    failed_backup: BackupNote | None = None

    @property
    def problems(self) -> list[str]:
        found = []
        if self.presence.is_stuck(self.now):
            found.append("bot: it runs no clocks, so it is starting or stuck. See its log.")
        if self.failed_backup:
            found.append(f"backups: the last one failed: {self.failed_backup.detail}")
        return found


def main(arguments: Namespace) -> int:
    settings = load_settings()
    status = _read(settings, arguments.days, Clock().now())
    if arguments.json:
        print(json.dumps(_as_json(status, with_groups=arguments.groups)))
    else:
        _print(status, settings)
        if arguments.groups and status.groups:
            _print_groups(status.groups, settings.timezone)
    if not status.presence.processes:
        return STOPPED
    return HAS_PROBLEM if status.problems else 0


def _read(settings: Settings, days: int, now: float) -> Status:
    url, zone = settings.database_url, settings.timezone
    dates = [datetime.fromtimestamp(now, zone).date() - timedelta(back) for back in range(days)]
    status = Status(now, describe(url), days=dict.fromkeys(dates, Day(0, 0)))
    if (path := sqlite_path(url)) and not path.exists():
        return status
    with opened(url) as connection:
        reports, revision = Reports(connection), revision_of(connection)
        status.presence, status.size = presence(connection), reports.size_in_bytes()
        if revision:
            starts = [datetime(d.year, d.month, d.day, tzinfo=zone).timestamp() for d in dates]
            status.days = dict(zip(dates, reports.days(starts), strict=True))
            status.groups, status.open_games = reports.groups(), reports.open_games()
        if revision == NEWEST_REVISION:
            notes = BackupNotes(connection)
            made = map(notes.get, (BackupKind.MANUAL, BackupKind.SCHEDULED))
            status.last_backup = max(filter(None, made), default=None)
            status.failed_backup = notes.get(BackupKind.FAILED)
    return status


def _as_json(status: Status, *, with_groups: bool) -> dict[str, object]:
    def iso(at: float | None) -> str | None:
        return datetime.fromtimestamp(at, UTC).isoformat(timespec="seconds") if at else None

    backup = status.last_backup
    group_list = [
        {"id": group.id, "title": group.title, "last_game": iso(group.last_game_at)}
        for group in status.groups
    ]
    return {
        "running": bool(status.presence.processes),
        "replicas": status.presence.processes,
        "last_active": iso(status.presence.last_active_at),
        "problems": status.problems,
        "groups": len(status.groups),
        "open_games": sum(status.open_games.values()),
        "lobbies": status.open_games.get(Phase.LOBBY, 0),
        "days": [{"date": str(when), **day._asdict()} for when, day in status.days.items()],
        "database": status.database,
        "database_bytes": status.size,
        "last_backup": backup and {"time": iso(backup.at), "file": backup.detail},
        **({"group_list": group_list} if with_groups else {}),
    }


def _print(status: Status, settings: Settings) -> None:
    zone, backup, plan = settings.timezone, status.last_backup, settings.backups
    playing, lobbies = (status.open_games.get(phase, 0) for phase in (Phase.PLAYING, Phase.LOBBY))
    size = f"{status.size / 1e6:,.1f} MB" if status.size else "does not exist"
    last_backup = f"{local_time(backup.at, zone)}, {backup.detail}" if backup else "none"
    if backup and not os.path.exists(backup.detail):
        last_backup += " (not found there now)"
    schedule = plan and f"every {plan.every_hours} h into {plan.folder}, keeping {plan.keep}"
    print_columns(
        [
            ("Bot", _state(status.presence, zone)),
            *(("Problem", problem) for problem in status.problems),
            ("Groups", f"{len(status.groups)}{_limit(settings)}"),
            ("Open games", f"{playing + lobbies} (playing: {playing}, in the lobby: {lobbies})"),
            ("Database", f"{status.database}, {size}"),
            ("Last backup", last_backup),
            ("Backups", schedule or "not scheduled in these settings: see MACAO_BACKUP_DIR"),
        ]
    )
    print()
    days = [(when, *day) for when, day in status.days.items()]
    print_columns([(f"Day ({zone})", "Games", "Players"), *days])


def _limit(settings: Settings) -> str:
    listed = settings.allowed_groups
    if listed is None:
        return ""
    return f" (allowed: {', '.join(map(str, sorted(listed))) or 'none'})"


def _state(found: Presence, zone: tzinfo) -> str:
    if found.processes:
        return "running" if found.processes == 1 else f"running, {found.processes} replicas"
    if found.last_active_at is None:
        return "not running, and never started on this database"
    return f"stopped since {local_time(found.last_active_at, zone)}"


def _print_groups(groups: list[Group], zone: tzinfo) -> None:
    rows = [
        (id_, local_time(last, zone) if last else "none", harmless(title))
        for id_, title, last in groups
    ]
    print()
    print_columns([("Group", "Last game", "Title"), *rows])
