FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/zhanggui && /opt/zhanggui/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
COPY --from=build /opt/zhanggui /opt/zhanggui
RUN useradd --uid 10001 zhanggui && install -d -o zhanggui -m 700 /data
USER zhanggui
WORKDIR /data
VOLUME /data
ENV PATH=/opt/zhanggui/bin:$PATH PYTHONUNBUFFERED=1 ZHANGGUI_HOST=0.0.0.0 ZHANGGUI_DATA=/data
EXPOSE 8000
HEALTHCHECK --interval=10s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz', timeout=5)"]
ENTRYPOINT ["zhanggui"]
CMD ["serve"]
