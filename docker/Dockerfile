# From the top of the repository: docker build -f docker/Dockerfile -t noughts .

FROM debian:12-slim AS build
WORKDIR /source
COPY scripts/setup.sh scripts/setup.sh
RUN bash -ec 'source scripts/setup.sh; install_packages "${BUILD_NEEDS[@]}"'
COPY . .
RUN meson setup --strip build && meson compile -C build noughts \
    && meson install -C build --no-rebuild --destdir /install

FROM debian:12-slim
# The certificates are for Web Push, curl for the health check, and PostgreSQL's client for backups.
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl libcjson1 libcurl4 \
        libgmp10 libhogweed6 libmicrohttpd12 libnettle8 libpq5 libqrencode4 libsodium23 \
        libutf8proc2 libwslay1 postgresql-client-15 zlib1g \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin noughts
COPY --from=build /install/usr/local/bin/noughts /usr/local/bin/noughts
USER 10001
ENV NOUGHTS_HOST=0.0.0.0 NOUGHTS_PORT=8080
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=30s \
    CMD curl --fail --silent --output /dev/null "http://127.0.0.1:$NOUGHTS_PORT/readyz"
ENTRYPOINT ["noughts"]
CMD ["serve"]
