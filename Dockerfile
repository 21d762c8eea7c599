# Any Debian-like image with Python 3.11 or later, as python3, and its venv module.
ARG BASE_IMAGE=python:3.13-slim

FROM ${BASE_IMAGE} AS build
WORKDIR /src
COPY requirements/run.txt requirements/
RUN python3 -m venv /opt/macao \
    && /opt/macao/bin/pip install --no-cache-dir --require-hashes -r requirements/run.txt
COPY pyproject.toml README.md ./
COPY engine engine
COPY macao_tg macao_tg
COPY migrations migrations
RUN /opt/macao/bin/pip install --no-cache-dir --no-deps .

FROM ${BASE_IMAGE}
RUN useradd --uid 10001 --no-create-home macao && install -d -o macao -g macao /data /backups
COPY --from=build /opt/macao /opt/macao
ENV PATH=/opt/macao/bin:$PATH PYTHONUNBUFFERED=1 MACAO_HOST=0.0.0.0
# This stores the standard library's bytecode, which the bot's user could not.
RUN python3 -c "import macao_tg.app"
USER 10001
# The default database, macao.db, is in the working directory. The bot refuses to start
# unless a volume is mounted there. A VOLUME line would make one that the next container lacks.
ENV MACAO_REQUIRE_VOLUME=on
WORKDIR /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s \
    CMD ["python3", "-m", "macao_tg.health_probe"]
ENTRYPOINT ["macao-tg"]
CMD ["run"]
