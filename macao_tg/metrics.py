"""Prometheus metrics. No label holds a chat, a person or a card."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.updates = Counter("macao_updates", "Updates received", ["outcome"], registry=registry)
        self.update_seconds = Histogram(
            "macao_update_seconds", "Time to handle an update", registry=registry
        )
        self.calls = Counter(
            "macao_telegram_calls", "Bot API calls", ["method", "outcome"], registry=registry
        )
        self.moves = Counter("macao_moves", "Moves committed", registry=registry)
        self.open_games = Gauge(
            "macao_open_games", "Lobbies and running games, on the leader", registry=registry
        )
        self.sockets = Gauge(
            "macao_card_table_sockets", "Open sockets of the card table", registry=registry
        )
        self.leader = Gauge("macao_leader", "1 on the replica that leads", registry=registry)
        self.shared_budget = Gauge(
            "macao_frugal", "1 while ephemeral calls share any group's budget", registry=registry
        )
        self.bot_rate = Gauge(
            "macao_bot_rate", "Sends and edits allowed each second, or +Inf", registry=registry
        )
        self.waiting = Gauge(
            "macao_waiting_for_budget", "Tables and replies in the queue", registry=registry
        )
        self.problem = Gauge("macao_problem", "1 while it lasts", ["name"], registry=registry)
        self.task_restarts = Counter(
            "macao_task_restarts", "Restarts of a long-running task", ["task"], registry=registry
        )
