# For Windows and Mac. docs/install.md has the commands.
FROM --platform=linux/amd64 mambaorg/micromamba:2-debian12-slim
USER root
ENV EYAS_CACHE=/opt/cache
COPY . /opt/eyas
RUN /opt/eyas/eyas --version && micromamba clean --all --yes
WORKDIR /work
ENTRYPOINT ["/opt/eyas/eyas"]
