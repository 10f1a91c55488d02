# syntax=docker/dockerfile:1
# One target for each service: docker build -f deploy/Dockerfile --target gateway -t hayami-gateway .

FROM python:3.11-slim-bookworm AS source
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
COPY . .
RUN pip wheel --no-deps --wheel-dir /wheel . && python -m venv /venv
COPY --chmod=755 <<"END" /usr/local/bin/install-service
#!/bin/sh -e
python deploy/dependencies.py "$1" > /tmp/dependencies.txt
/venv/bin/pip install --constraint requirements.txt --requirement /tmp/dependencies.txt
/venv/bin/pip install --no-deps /wheel/*.whl
END

FROM source AS gateway-packages
RUN install-service gateway

FROM source AS tokenizer-packages
RUN install-service tokenizer

FROM source AS embedding-packages
RUN install-service embedding

FROM source AS clustering-packages
RUN install-service clustering

# Downloads the encoder from Hugging Face, so that a container needs no network to start.
FROM embedding-packages AS models
RUN HAYAMI_CACHE_DIR=/cache /venv/bin/python -m hayami.embedding.prepare

FROM python:3.11-slim-bookworm AS runtime
RUN useradd --uid 10001 --no-create-home --home-dir /tmp hayami && install -d -o hayami /models /cache
ENV PATH=/venv/bin:$PATH HAYAMI_CACHE_DIR=/cache OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1
USER 10001

FROM runtime AS gateway
COPY --from=gateway-packages /venv /venv
EXPOSE 8000
CMD ["hayami", "serve", "--host", "0.0.0.0", "--port", "8000"]

FROM runtime AS tokenizer
COPY --from=tokenizer-packages /venv /venv
CMD ["hayami", "worker", "tokenizer"]

FROM runtime AS embedding
COPY --from=embedding-packages /venv /venv
COPY --from=models --chown=10001 /cache /cache
CMD ["hayami", "worker", "embedding"]

FROM runtime AS clustering
COPY --from=clustering-packages /venv /venv
CMD ["hayami", "worker", "clustering"]
