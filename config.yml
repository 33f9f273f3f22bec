# Every setting is described in docs/configuration.md.
# ${NAME:-value} reads the environment variable NAME. A relative path starts at this file's folder.

server:
  applicationContextPath: ${SQLIB_PATH_PREFIX:-/}
  # How long SIGTERM waits for requests in progress. Keep it above limits.runTimeout.
  shutdownGracePeriod: 65s
  applicationConnectors:
    - type: http
      bindHost: ${HTTP_HOST:-127.0.0.1}
      port: ${HTTP_PORT:-3000}
      maxRequestHeaderSize: 64KiB
  adminConnectors:
    - type: http
      bindHost: 127.0.0.1
      port: ${ADMIN_PORT:-3001}
  registerDefaultExceptionMappers: false
  enableThreadNameFilter: false
  gzip:
    enabled: false
  requestLog:
    appenders: []

logging:
  level: WARN
  loggers:
    org.sqlib: INFO
    # Its warnings are about callers' data, one for each row.
    org.apache.jena: ERROR
    # From Java 21 on, it warns at each start about an optional module.
    org.apache.lucene.internal.vectorization: ERROR
  appenders:
    - type: console
      target: stderr
      logFormat: "%-5level [%d{ISO8601,UTC}] %logger%replace( %X{requestId}){'^ $', ''}: %message%n%rEx"
jsonLogs: ${SQLIB_JSON_LOGS:-false}

database:
  dataDirectory: ${SQLIB_DATA_DIR:-./data}
  # A JDBC URL selects an external PostgreSQL in place of the embedded one.
  url: ${SQLIB_DATABASE_URL:-}
  user: ${SQLIB_DATABASE_USER:-}
  password: ${SQLIB_DATABASE_PASSWORD:-}

examples: ${SQLIB_EXAMPLES:-true}
# Library folders to load at every start. See docs/folders.md.
folders: []

# Comma-separated.
allowedHosts: ${SQLIB_ALLOWED_HOSTS:-}
corsOrigins: ${SQLIB_CORS_ORIGINS:-}
# Lets the server listen beyond loopback although nobody has to sign in.
allowAnyoneOnTheNetwork: ${SQLIB_ALLOW_ANYONE_ON_THE_NETWORK:-false}
# "any" lets an administrator send a query to a bare endpoint URL.
sparqlEndpoints: ${MCP_SPARQL_ENDPOINTS:-backends-only}

auth:
  mode: ${SQLIB_AUTH_MODE:-disabled}
  adminKey: ${SQLIB_ADMIN_KEY:-}
  issuer: ${SQLIB_AUTH_ISSUER:-}
  resource: ${SQLIB_AUTH_RESOURCE:-}
  audience: ${SQLIB_AUTH_AUDIENCE:-}
  groupsClaim: ${SQLIB_AUTH_GROUPS_CLAIM:-groups}
  adminGroups: ${SQLIB_AUTH_ADMIN_GROUPS:-}
  scopes: ${SQLIB_AUTH_SCOPES:-}
  proxyClientId: ${MCP_OAUTH_CLIENT_ID:-}
  proxyClientSecret: ${MCP_OAUTH_CLIENT_SECRET:-}
  secretKey: ${SECRET_KEY:-}
  consoleClientId: ${SQLIB_CONSOLE_CLIENT_ID:-sqlib-console}
  requestsPerMinute: ${SQLIB_RATE_LIMIT:-6000}
  auditDays: ${SQLIB_AUDIT_DAYS:-365}

mcp:
  readOnly: ${MCP_READ_ONLY:-0}
  catalogue: ${MCP_CATALOGUE:-both}
  apps: ${MCP_APPS:-on}

discovery:
  embedder:
    url: ${EMBEDDER_URL:-}
    model: ${EMBEDDER_MODEL:-}
    apiKey: ${EMBEDDER_API_KEY:-}
  summarizer:
    url: ${SUMMARIZER_URL:-}
    model: ${SUMMARIZER_MODEL:-}
    apiKey: ${SUMMARIZER_API_KEY:-}

limits:
  runTimeout: ${SQLIB_RUN_TIMEOUT:-60s}

# Backends that the API can use but not change. See docs/backends.md.
backends: []

plugins:
  settings: {}
