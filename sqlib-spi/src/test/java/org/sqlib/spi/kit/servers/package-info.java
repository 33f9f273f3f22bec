/** Servers on loopback for tests: real stores, and a stub that misbehaves to order. */
package org.sqlib.spi.kit.servers;
