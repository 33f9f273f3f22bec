package org.sqlib.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlib.access.Caller;
import org.sqlib.backend.StoredGraphs;
import org.sqlib.limits.MemoryClaim;
import org.sqlib.operation.Download;
import org.sqlib.operation.Operation;
import org.sqlib.operation.RawBody;
import org.sqlib.rdf.RdfFormat;
import org.sqlib.rdf.RdfReader;
import org.sqlib.spi.Description;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;
import org.sqlib.store.Payloads;
import org.sqlib.store.Version;

/** RDF kept in the library, byte for byte as it was sent. */
public final class DataGraphKind extends MemberKind
    implements VersionedKind<Member, DataGraphKind.Text> {
  public static final Naming NAMING = new Naming("data-graph", "data-graphs");

  private static final Logger LOG = LoggerFactory.getLogger(DataGraphKind.class);

  /** Above this size a version's view leaves the text out, and its content route has it. */
  private static final long INLINE_BYTES = 4 << 20;

  private static final int COPIES_WHILE_SENT = 3;

  /** RDF sent inside JSON. */
  public record Text(
      String contentString, @Description("A media type, e.g. text/turtle") String contentFormat) {}

  private final Payloads payloads;
  private final long maxTriples;

  public DataGraphKind(Lookup lookup, Payloads payloads, long maxTriples) {
    super(NAMING, lookup);
    this.payloads = payloads;
    this.maxTriples = maxTriples;
  }

  @Override
  public Class<Text> contentType() {
    return Text.class;
  }

  @Override
  public List<String> rawMediaTypes() {
    return RdfFormat.mediaTypes();
  }

  @Override
  public Content accept(Caller caller, Entity entity, Text text) {
    var bytes = new ByteArrayInputStream(text.contentString().getBytes(UTF_8));
    return checked(bytes, RdfFormat.ofMediaType(text.contentFormat()));
  }

  @Override
  public Content acceptRaw(Caller caller, Entity entity, RawBody body) {
    VersionedKind.allowParameters(body);
    return checked(body.content(), RdfFormat.ofMediaType(body.mediaType()));
  }

  @Override
  public void expand(Version version, ObjectNode view) {
    if (version.contentAs(StoredGraphs.Summary.class).byteCount() <= INLINE_BYTES) {
      holdCopiesOf(version, INLINE_BYTES);
      try (InputStream in = payloads.open(version.id())) {
        view.put("contentString", new String(in.readAllBytes(), UTF_8));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  public Operation download(Versions versions) {
    return Operation.named(NAMING.tool("getContent"))
        .get(NAMING.path() + "/{id}/versions/{version}/content")
        .exposure(Operation.Exposure.REST_ONLY)
        .describedAs("Download a data graph version as it was sent.")
        .handle(
            call -> {
              Version version = versions.get(call.caller(), NAMING, call.id(), call.version());
              holdCopiesOf(version, Payloads.CHUNK_BYTES);
              return new Download(
                  version.contentAs(StoredGraphs.Summary.class).contentFormat(),
                  out -> copy(version, out));
            });
  }

  /** A caller who reads slowly keeps them in memory. */
  private static void holdCopiesOf(Version version, long atMostBytes) {
    long bytes = version.contentAs(StoredGraphs.Summary.class).byteCount();
    MemoryClaim.hold(COPIES_WHILE_SENT * Math.min(bytes, atMostBytes));
  }

  private void copy(Version version, OutputStream out) throws IOException {
    try (InputStream in = payloads.open(version.id())) {
      in.transferTo(out);
    }
  }

  /** Spools to disk, so that a slow upload holds neither memory nor a transaction. */
  private Content checked(InputStream rdf, RdfFormat format) {
    try {
      // On Unix the file loses its name at once, so even a killed process leaves nothing.
      FileChannel spool =
          FileChannel.open(Files.createTempFile("sqlib-graph", null), READ, WRITE, DELETE_ON_CLOSE);
      try {
        return new Content(spoolAndCount(rdf, format, spool), Set.of(), spool);
      } catch (IOException | RuntimeException | Error e) {
        spool.close();
        throw e;
      }
    } catch (IOException e) {
      LOG.error(
          "Cannot keep an upload in {}: {}", System.getProperty("java.io.tmpdir"), e.toString());
      throw new SqlibException(
          ErrorCode.UNAVAILABLE, "The server's temporary folder is full or cannot be written.", e);
    }
  }

  private StoredGraphs.Summary spoolAndCount(InputStream rdf, RdfFormat format, FileChannel spool)
      throws IOException {
    long bytes = rdf.transferTo(Channels.newOutputStream(spool));
    var counter = new DistinctStatements(maxTriples);
    InputStream spooled = CloseShieldInputStream.wrap(Channels.newInputStream(spool.position(0)));
    RdfReader.read(new BufferedInputStream(spooled), format, counter);
    return new StoredGraphs.Summary(format.mediaType(), counter.count(), bytes);
  }
}
