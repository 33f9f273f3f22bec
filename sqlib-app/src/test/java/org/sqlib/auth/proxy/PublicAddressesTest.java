package org.sqlib.auth.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import org.apache.hc.client5.http.impl.InMemoryDnsResolver;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only resolves, from a table: nothing here opens a connection. */
class PublicAddressesTest {
  private static InetAddress[] resolve(String addresses) throws UnknownHostException {
    InMemoryDnsResolver table = new InMemoryDnsResolver();
    table.add(
        "client.test",
        Arrays.stream(addresses.split(" "))
            .map(InetAddresses::forString)
            .toArray(InetAddress[]::new));
    return new PublicAddresses(table).resolve("client.test");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.0.0.0",
        "10.1.2.3",
        "100.64.0.1",
        "100.127.255.255",
        "127.0.0.1",
        "127.255.0.1",
        "169.254.0.1",
        "172.16.0.0",
        "172.31.255.255",
        "192.168.1.1",
        "198.19.0.1",
        "224.0.0.1",
        "255.255.255.255",
        "::",
        "::1",
        "::ffff:10.0.0.1",
        "::10.0.0.1",
        "64:ff9b::10.0.0.1",
        "2002:a00:1::",
        "2001::1",
        "fc00::1",
        "fd12::1",
        "fe80::1",
        "ff02::1",
        "11.0.0.0 10.0.0.1"
      })
  void aNameWithAPrivateAddressIsRefused(String addresses) {
    assertThatThrownBy(() -> resolve(addresses)).hasMessageContaining("private address");
  }

  @ParameterizedTest
  @ValueSource(strings = {"11.0.0.0", "100.128.0.0", "172.15.255.255", "172.32.0.0", "2a00::1"})
  void theAddressesJustOutsideAreKept(String address) throws Exception {
    assertThat(resolve(address)).containsExactly(InetAddresses.forString(address));
  }
}
