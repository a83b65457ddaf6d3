FROM python:3.11-slim

RUN --mount=type=bind,target=/source pip install --no-cache-dir /source \
    && useradd --uid 1000 --create-home --home-dir /data --skel /dev/null uno

# uno.yml and uno-data/ live here. Mount the folder, not the file: an edit replaces the file.
USER 1000
WORKDIR /data
VOLUME /data

EXPOSE 19132/tcp 19132/udp 25565/tcp
ENTRYPOINT ["uno-proxy"]
CMD ["serve"]
