export const EXIT = { refused: 1, usage: 2, timedOut: 3, roomOver: 4, tryLater: 5 } as const;

export interface Problem {
  code: string;
  message: string;
  hint?: string;
  retry_after_seconds?: number;
  current_version?: number;
  /** What has changed in the document. */
  diff?: string;
}

/** An error that ends a command with a message and an exit code. */
export class Failure extends Error {
  constructor(
    readonly exitCode: number,
    readonly problem: Problem,
  ) {
    super(problem.message);
  }
}

export function usageFailure(message: string): Failure {
  return new Failure(EXIT.usage, { code: "usage", message });
}
