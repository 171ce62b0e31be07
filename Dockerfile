# It has a compiler, for gunicorn's C parser on a platform that has no wheel of it.
FROM python:3.14 AS build
WORKDIR /src
RUN python -m venv /opt/cardledger
# A layer of their own, so that a change to the source doesn't install them again.
COPY requirements/serve.txt requirements/serve.txt
RUN /opt/cardledger/bin/pip install --no-cache-dir --no-deps -r requirements/serve.txt
COPY . .
RUN /opt/cardledger/bin/pip install --no-cache-dir --no-deps .

FROM python:3.14-slim
RUN useradd --uid 10001 --create-home cardledger
COPY --from=build /opt/cardledger /opt/cardledger
ENV PATH=/opt/cardledger/bin:$PATH PYTHONUNBUFFERED=1
USER 10001
EXPOSE 8000
ENTRYPOINT ["cardledger"]
CMD ["serve", "--host", "0.0.0.0"]
