/**
 * The contract kit: a backend's test class implements {@link org.sqlib.spi.kit.QueryContract}, and
 * the contracts for whatever else the backend does.
 */
package org.sqlib.spi.kit;
