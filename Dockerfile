FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
ENV UV_PROJECT_ENVIRONMENT=/app
RUN uv sync --frozen --no-dev --no-editable --extra postgres --compile-bytecode

FROM python:3.13-slim
RUN useradd --system --uid 10001 scorekeeper && install -d -o scorekeeper -m 700 /data
COPY --from=build /app /app
ENV PATH=/app/bin:$PATH SCOREKEEPER_DATA=/data
USER scorekeeper
VOLUME /data
EXPOSE 8000
HEALTHCHECK --timeout=15s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
# What it prints at the start holds a score key, so that is kept out of the container's log.
CMD ["sh", "-c", "exec scorekeeper serve --no-browser >/dev/null"]
