// The part of Vitest's public API on which the other runners' styles are built.
export { afterAll, afterEach, beforeAll, beforeEach, describe, expect, type Mock, test, vi } from 'vitest';
