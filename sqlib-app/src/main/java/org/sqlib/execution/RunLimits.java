package org.sqlib.execution;

import java.time.Duration;

/**
 * What bounds every run.
 *
 * @param concurrent how many runs one backend takes at once, unless it says otherwise
 * @param queued how many more may wait for that backend
 */
public record RunLimits(
    Duration timeout, int concurrent, int queued, Duration slowAfter, long resultRows) {}
