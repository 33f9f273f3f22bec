package org.sqlib.auth.proxy;

import com.google.common.net.InetAddresses;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hc.client5.http.DnsResolver;

/**
 * Resolves only names whose every address is on the public internet. The connection is made to the
 * addresses that were checked, so a name cannot change its answer in between.
 */
final class PublicAddresses implements DnsResolver {
  private record Block(byte[] base, int bits) {
    static Block of(String cidr) {
      String[] parts = cidr.split("/");
      return new Block(InetAddresses.forString(parts[0]).getAddress(), Integer.parseInt(parts[1]));
    }

    boolean holds(byte[] address) {
      return address.length == base.length
          && new BigInteger(1, address).xor(new BigInteger(1, base)).bitLength()
              <= base.length * Byte.SIZE - bits;
    }
  }

  private static final Block GLOBAL_IPV6 = Block.of("2000::/3");

  /** IANA's special-purpose blocks, and those of global IPv6 that tunnel to IPv4. */
  private static final List<Block> SPECIAL =
      Stream.of(
              "0.0.0.0/8",
              "10.0.0.0/8",
              "100.64.0.0/10",
              "127.0.0.0/8",
              "169.254.0.0/16",
              "172.16.0.0/12",
              "192.0.0.0/24",
              "192.0.2.0/24",
              "192.88.99.0/24",
              "192.168.0.0/16",
              "198.18.0.0/15",
              "198.51.100.0/24",
              "203.0.113.0/24",
              "224.0.0.0/3",
              "2001::/23",
              "2001:db8::/32",
              "2002::/16",
              "3fff::/20")
          .map(Block::of)
          .toList();

  private final DnsResolver names;

  PublicAddresses(DnsResolver names) {
    this.names = names;
  }

  static boolean isPublic(InetAddress address) {
    byte[] bytes = address.getAddress();
    return (bytes.length == 4 || GLOBAL_IPV6.holds(bytes))
        && SPECIAL.stream().noneMatch(block -> block.holds(bytes));
  }

  @Override
  public InetAddress[] resolve(String host) throws UnknownHostException {
    InetAddress[] addresses = names.resolve(host);
    if (!Arrays.stream(addresses).allMatch(PublicAddresses::isPublic)) {
      throw new UnknownHostException(host + " has a private address");
    }
    return addresses;
  }

  @Override
  public String resolveCanonicalHostname(String host) {
    return host;
  }
}
