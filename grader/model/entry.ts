/** One file of what was handed in, before anything is known about its place in the project. */
export interface Entry {
  /** Relative, with `/` between folders. */
  path: string;
  size: number;
  /** Only a `file` is ever read. A `special` is a device, a pipe or a socket. */
  kind: 'file' | 'link' | 'special';
  /** Changes whenever the contents do, and costs no read. Without it, the contents must be compared. */
  stamp?: string;
  /** Gives at most `size` bytes, or throws a `Refusal`. */
  read(): Promise<Uint8Array>;
}
