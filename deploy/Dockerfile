# From the checkout's root: docker build --file deploy/Dockerfile .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/ludo && /opt/ludo/bin/pip install --no-cache-dir "/source[postgres,redis]"

FROM python:3.11-slim
COPY --from=build /opt/ludo /opt/ludo
RUN useradd --system --uid 999 ludo && install --directory --owner ludo --mode 700 /data
ENV PATH=/opt/ludo/bin:$PATH LUDO_DATA_DIR=/data
USER ludo
VOLUME /data
EXPOSE 8000
CMD ["ludo", "serve", "--host", "0.0.0.0"]
