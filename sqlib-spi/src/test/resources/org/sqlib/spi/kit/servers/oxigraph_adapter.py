"""Serves the Oxigraph engine with the routes, statuses and quirks of the 0.5 server."""

import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pyoxigraph as ox

store = ox.Store()


class Refusal(Exception):
    def __init__(self, status, message):
        super().__init__(message)
        self.status = status


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle_any(self):
        url = urlsplit(self.path)
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.media_type = self.headers.get_content_type()
        self.base = f"http://{self.headers['Host']}{url.path}"
        encoded = url.query
        if self.media_type == "application/x-www-form-urlencoded":
            encoded += "&" + self.body.decode()
        # As in 0.5.8 and 0.5.9, only the last of a repeated parameter counts.
        self.args = dict(parse_qsl(encoded, keep_blank_values=True))
        routes = {
            ("POST", "/query"): self.query,
            ("POST", "/update"): self.update,
            ("POST", "/store"): self.load,
            ("PUT", "/store"): self.load,
        }
        try:
            if (self.command, url.path) not in routes:
                raise Refusal(404, f"No route for {self.command} {url.path}")
            routes[self.command, url.path]()
        except Refusal as refusal:
            self.answer(refusal.status, "text/plain", str(refusal).encode())
        except (SyntaxError, ValueError) as error:
            self.answer(400, "text/plain", str(error).encode())
        except (OSError, RuntimeError) as error:
            self.answer(500, "text/plain", str(error).encode())

    do_GET = do_POST = do_PUT = do_DELETE = handle_any

    def query(self):
        union = "union-default-graph" in self.args
        dataset = {}
        if "default-graph-uri" in self.args or "named-graph-uri" in self.args:
            if union:
                raise Refusal(400, "Graph parameters conflict with union-default-graph")
            dataset = {
                "default_graph": self.graphs("default-graph-uri"),
                "named_graphs": self.graphs("named-graph-uri"),
            }
        result = store.query(
            self.args["query"], base_iri=self.base, use_default_graph_as_union=union, **dataset
        )
        is_graph = isinstance(result, ox.QueryTriples)
        syntax = ox.RdfFormat.N_TRIPLES if is_graph else ox.QueryResultsFormat.JSON
        if syntax.media_type not in self.headers["Accept"]:
            raise Refusal(406, f"The adapter writes only {syntax.media_type}")
        self.send_response(200)
        self.send_header("Content-Type", syntax.media_type)
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        try:
            result.serialize(self, syntax)
        except (OSError, RuntimeError) as error:
            # The server appends a late failure to the body, which then ends normally.
            self.write(str(error).encode())
        self.wfile.write(b"0\r\n\r\n")

    def update(self):
        if any(name.startswith("using-") for name in self.args):
            raise Refusal(501, "pyoxigraph cannot set an update's dataset")
        store.update(self.args["update"], base_iri=self.base)
        self.answer(204, "text/plain", b"")

    def load(self):
        syntax = ox.RdfFormat.from_media_type(self.media_type)
        if syntax is None:
            raise Refusal(415, f"Cannot read {self.media_type}")
        if "graph" not in self.args and "default" not in self.args:
            raise Refusal(501, "The adapter does not serve the whole store")
        graph = ox.NamedNode(self.args["graph"]) if "graph" in self.args else ox.DefaultGraph()
        if self.command == "PUT":
            store.clear_graph(graph)
        store.load(self.body, syntax, to_graph=graph)
        self.answer(204, "text/plain", b"")

    def graphs(self, name):
        return [ox.NamedNode(self.args[name])] if name in self.args else []

    def answer(self, status, media_type, body):
        self.send_response(status)
        self.send_header("Content-Type", media_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def write(self, data):
        """Sends one chunk: the engine takes this handler as its output file."""
        if data:
            self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))
        return len(data)

    def flush(self):
        self.wfile.flush()


server = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Handler)
print("Listening", flush=True)
server.serve_forever()
