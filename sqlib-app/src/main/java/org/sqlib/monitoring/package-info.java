/** What an operator can see of the runs: metrics, and those under way. */
@NullMarked
package org.sqlib.monitoring;

import org.jspecify.annotations.NullMarked;
