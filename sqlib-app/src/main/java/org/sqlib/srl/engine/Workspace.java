package org.sqlib.srl.engine;

import org.jspecify.annotations.Nullable;

/**
 * What the parts of one evaluation share.
 *
 * @param graph the base graph, followed by everything inferred
 * @param provenance null unless derivations are recorded
 */
record Workspace(
    Dictionary terms,
    TripleTable graph,
    Budget budget,
    Expressions expressions,
    @Nullable Provenance provenance) {}
