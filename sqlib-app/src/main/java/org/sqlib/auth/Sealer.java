package org.sqlib.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.hash.Hashing;
import com.nimbusds.jose.EncryptionMethod;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWEAlgorithm;
import com.nimbusds.jose.JWEHeader;
import com.nimbusds.jose.JWEObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.DirectDecrypter;
import com.nimbusds.jose.crypto.DirectEncrypter;
import java.text.ParseException;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import org.sqlib.json.Json;

/**
 * Encrypts and authenticates a record, so that a client can carry it and any replica can read it.
 * Each purpose has a key of its own, so a value sealed as one thing never opens as another.
 */
public final class Sealer<T> {
  private static final JWEHeader HEADER = new JWEHeader(JWEAlgorithm.DIR, EncryptionMethod.A256GCM);
  private static final String PREFIX = HEADER.toBase64URL() + "..";

  private record Envelope(Instant expiresAt, JsonNode content) {}

  private final byte[] key;
  private final Class<T> type;
  private final Clock clock;

  public Sealer(Secret secretKey, String purpose, Class<T> type, Clock clock) {
    this.key =
        Hashing.hmacSha256(secretKey.reveal().getBytes(UTF_8)).hashString(purpose, UTF_8).asBytes();
    this.type = type;
    this.clock = clock;
  }

  static boolean looksSealed(String text) {
    return text.startsWith(PREFIX);
  }

  public String seal(T content, Instant expiresAt) {
    String json = Json.write(new Envelope(expiresAt, Json.tree(content)));
    JWEObject sealed = new JWEObject(HEADER, new Payload(json));
    try {
      sealed.encrypt(new DirectEncrypter(key));
    } catch (JOSEException e) {
      throw new IllegalStateException("AES-GCM is not available", e);
    }
    return sealed.serialize();
  }

  /** Empty if the value is forged, altered, sealed for another purpose or expired. */
  public Optional<T> open(String text) {
    if (!looksSealed(text)) {
      return Optional.empty();
    }
    JWEObject sealed;
    try {
      sealed = JWEObject.parse(text);
      sealed.decrypt(new DirectDecrypter(key));
    } catch (ParseException | JOSEException e) {
      return Optional.empty();
    }
    return Optional.of(Json.bind(Json.parse(sealed.getPayload().toString()), Envelope.class))
        .filter(envelope -> clock.instant().isBefore(envelope.expiresAt()))
        .map(envelope -> Json.bind(envelope.content(), type));
  }
}
