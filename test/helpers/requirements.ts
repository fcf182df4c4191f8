/** CI sets this, so that a missing isolation level fails its tests and does not skip them. */
export const REQUIRES_ISOLATION = Boolean(process.env.RUBRICON_REQUIRE_ISOLATION);
