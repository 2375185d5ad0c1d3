/** An error that the operator can fix. Its message is printed as one line, with no stack. */
export class StartupError extends Error {}
