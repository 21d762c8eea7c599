"""How updates arrive: the webhook, long polling, and the health check beside them."""
