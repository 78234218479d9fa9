# From the repository's root:
#   docker build -f docker/Dockerfile -t placestream:0.1.0 .
#   docker build -f docker/Dockerfile -t placestream:0.1.0-cuda --target cuda .

# The full image has a compiler, for platforms where a dependency has no wheel.
FROM python:3.14-bookworm AS install
ENV PATH=/opt/placestream/bin:$PATH PLACESTREAM_CACHE_DIR=/opt/placestream/cache PIP_NO_CACHE_DIR=1
WORKDIR /src
COPY . .
RUN python -m venv /opt/placestream && pip install .
# Locating a post builds the gazetteer and proves that the models load.
RUN placestream locate --text "Flooding in Houston, Texas" && chmod -R a+rX /opt/placestream

# torch's wheels bring the CUDA libraries, and the NVIDIA container runtime brings the driver.
FROM install AS install-cuda
RUN pip install ".[torch]" torch==2.16.0

FROM python:3.14-slim-bookworm AS runtime
# osmium's wheel links against libexpat, which the slim image lacks.
RUN apt-get update && apt-get install -y --no-install-recommends libexpat1 && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --no-create-home --home-dir /tmp placestream
ENV PATH=/opt/placestream/bin:$PATH PLACESTREAM_CACHE_DIR=/opt/placestream/cache PYTHONUNBUFFERED=1 \
    PLACESTREAM_HTTP_HOST=0.0.0.0
USER 10001:10001
EXPOSE 8066
ENTRYPOINT ["placestream"]
CMD ["run"]

FROM runtime AS cuda
COPY --from=install-cuda /opt/placestream /opt/placestream
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility

FROM runtime AS cpu
COPY --from=install /opt/placestream /opt/placestream
