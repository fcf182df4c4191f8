// What the host says to a guest that runs a whole program, in any language. The two take turns, as for calls.

/** The value of `run`, as JSON. */
export interface ProgramStart {
  /** The file's path in the submission. */
  path: string;
  args: string[];
  cwd: string;
  environment: Record<string, string>;
  /** The date at which the program's clock starts, in milliseconds. */
  epoch: number;
}

/** The value of `step`, as JSON: what has happened since the program last ran. */
export interface ProgramStep {
  /** Milliseconds since it started. */
  now: number;
  /** For its standard input, in base64. */
  input: string;
  inputEnded: boolean;
  signal?: string;
  /** For its servers: a connection's id, its port, and bytes in base64 or null for their end. A new id opens one. */
  traffic: [id: number, port: number, text: string | null][];
}
