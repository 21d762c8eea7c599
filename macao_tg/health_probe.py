"""The image's health command. It loads little, and never goes through a proxy."""

import sys
from http.client import HTTPConnection

from macao_tg.environment import find, read_variables

if __name__ == "__main__":
    _, port = find(read_variables(), "MACAO_PORT", "PORT") or ("", "8080")
    connection = HTTPConnection("127.0.0.1", int(port))
    connection.request("GET", "/healthz")
    response = connection.getresponse()
    print(response.read().decode())
    sys.exit(response.status != 200)
