from typing import Any


class ApiError(Exception):
    """An error in Telegram's own words."""

    def __init__(self, code: int, description: str, **parameters: int) -> None:
        super().__init__(description)
        self.code = code
        self.retry_after = parameters.get("retry_after", 0)
        self.body: dict[str, Any] = {"ok": False, "error_code": code, "description": description}
        if parameters:
            self.body["parameters"] = parameters


def bad_request(detail: str, **parameters: int) -> ApiError:
    return ApiError(400, f"Bad Request: {detail}", **parameters)


def forbidden(detail: str) -> ApiError:
    return ApiError(403, f"Forbidden: {detail}")


def too_many_requests(seconds: int) -> ApiError:
    # Query.cpp, set_retry_after_error.
    return ApiError(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)
