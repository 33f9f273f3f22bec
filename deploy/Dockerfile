# Build from the unpacked package: docker build -f deploy/Dockerfile -t sqlib .
# The embedded PostgreSQL needs glibc, so the base cannot be Alpine.
FROM eclipse-temurin:17-jre

RUN useradd --system --uid 10001 --home-dir /var/lib/sqlib --create-home sqlib

COPY bin /opt/sqlib/bin
COPY lib /opt/sqlib/lib
COPY plugins /opt/sqlib/plugins
COPY examples /opt/sqlib/examples
COPY config.yml /opt/sqlib/

# The first command writes the class archive, which the user below could not.
RUN /opt/sqlib/bin/sqlib --version

# The port is open to the network, so sign-in is on: give SQLIB_ADMIN_KEY or an issuer.
ENV HTTP_HOST=0.0.0.0 \
    SQLIB_AUTH_MODE=required \
    SQLIB_DATA_DIR=/var/lib/sqlib \
    SQLIB_JSON_LOGS=true \
    JAVA_OPTS="-XX:MaxRAMPercentage=60 -XX:+UseG1GC"

USER 10001
WORKDIR /var/lib/sqlib
VOLUME /var/lib/sqlib
EXPOSE 3000
ENTRYPOINT ["/opt/sqlib/bin/sqlib"]
CMD ["server"]
