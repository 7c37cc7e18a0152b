# Build from the repository's root: docker build -f deploy/Dockerfile -t pytifex .
FROM rust:1.95-slim-bookworm AS rust

# The binary links the Python that it is built with, so both stages share one.
FROM python:3.13-slim-bookworm AS python

FROM python AS build
COPY --from=rust /usr/local/cargo /usr/local/cargo
COPY --from=rust /usr/local/rustup /usr/local/rustup
ENV CARGO_HOME=/usr/local/cargo RUSTUP_HOME=/usr/local/rustup PATH=/usr/local/cargo/bin:$PATH
RUN apt-get update && apt-get install --yes --no-install-recommends gcc libc6-dev
WORKDIR /source
COPY . .
RUN cargo install --path . --locked --root /installed

FROM python
# Pyright's Node needs libatomic.
RUN apt-get update && apt-get install --yes --no-install-recommends libatomic1 \
    && rm -rf /var/lib/apt/lists/* && useradd --create-home --uid 1000 pytifex
COPY --from=build /installed/bin/pytifex /usr/local/bin/pytifex
COPY corpus /usr/share/pytifex/corpus
USER 1000
WORKDIR /home/pytifex
ENTRYPOINT ["pytifex"]
