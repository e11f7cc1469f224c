FROM python:3.13-slim

ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PYTHONUNBUFFERED=1

WORKDIR /src
COPY requirements-postgres.txt ./
RUN pip install --requirement requirements-postgres.txt
COPY pyproject.toml README.md ./
COPY bot bot
COPY engine engine
COPY migrations migrations
RUN pip install --no-deps . && useradd --system --uid 10001 setpiece && install -d -o setpiece -m 700 /data

USER 10001
WORKDIR /data
VOLUME /data
ENV DATABASE_URL=sqlite:////data/setpiece.db HEALTH_PORT=8080
HEALTHCHECK --interval=30s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['HEALTH_PORT'])); c.request('GET', '/health'); r = c.getresponse(); print(r.read().decode()); raise SystemExit(r.status != 200)"]
CMD ["setpiece", "run"]
