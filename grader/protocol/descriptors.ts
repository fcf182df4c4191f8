/** The guest's end of the channel: one descriptor, open both ways, for blocking reads and writes. */
export const GUEST_READ_FD = 3;
export const GUEST_WRITE_FD = 3;
